export function figure(count: number): string {
  // `toLocaleString` is slow, and a list may have millions of small figures.
  return Number.isInteger(count) && Math.abs(count) < 1000 ? String(count) : count.toLocaleString('en')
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

/** What follows a list of denied clients that leaves some out. */
export function moreClients(count: number): string {
  return `And ${counted(count, 'more client')}. --top all names every one.`
}

const TIME_UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 }

/** Such as "250 ms" or "4.2 seconds". */
export function timeSpan(milliseconds: number): string {
  const unit = Object.entries(TIME_UNITS).find(([, length]) => milliseconds >= length)
  if (unit === undefined) return `${Math.round(milliseconds)} ms`
  return counted(Number((milliseconds / unit[1]).toFixed(1)), unit[0])
}

/** A position or a length in a drawing. Drawings have no width of their own, so their text keeps its size on a phone. */
export function percent(fraction: number): string {
  return `${Number((fraction * 100).toFixed(2))}%`
}

/** Such as "2025-03-10 14:05:00", in UTC. */
export function dateAndTime(time: number): string {
  return new Date(time).toISOString().slice(0, -5).replace('T', ' ')
}
