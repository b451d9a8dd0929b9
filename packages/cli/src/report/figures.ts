export function figure(count: number): string {
  return count.toLocaleString('en')
}

/** Such as "1 request" or "1,200 requests". */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** A share for people. It never rounds some to none, or most to all. */
export function share(part: number, whole: number): string {
  if (part === 0) return '0%'
  const percent = (100 * part) / whole
  if (percent < 0.1) return 'under 0.1%'
  return percent > 99.9 && part < whole ? 'over 99.9%' : `${Number(percent.toFixed(1))}%`
}

/** A position or a length in a drawing. Drawings have no width of their own, so their text keeps its size on a phone. */
export function percent(fraction: number): string {
  return `${Number((fraction * 100).toFixed(2))}%`
}

/** Such as "2025-03-10 14:05:00", in UTC. */
export function dateAndTime(time: number): string {
  return new Date(time).toISOString().slice(0, -5).replace('T', ' ')
}
