import type { Override, OverrideNumbers, Standing } from '@spillway/core'
import { durationText, type Rule } from '@spillway/core/internal'
import { dateAndTime, figure } from '../report/figures.js'

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const

/** Such as "1h 59m": the two largest units. */
export function timeSpan(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000)
  const parts = UNITS.map(([unit, size], index) => {
    const count = Math.floor((index === 0 ? seconds : seconds % UNITS[index - 1][1]) / size)
    return count === 0 ? '' : `${figure(count)}${unit}`
  })
  const largest = parts.findIndex(Boolean)
  return largest < 0
    ? '0s'
    : parts
        .slice(largest, largest + 2)
        .join(' ')
        .trim()
}

export function blockText(blockedMs: number): string {
  return blockedMs > 0 ? `blocked for ${timeSpan(blockedMs)}` : 'not blocked'
}

export function verdictText({ allowed, blockedMs, retryAfterMs }: Standing): string {
  if (blockedMs > 0) return blockText(blockedMs)
  if (allowed) return 'allowed'
  return Number.isFinite(retryAfterMs) ? `denied for ${timeSpan(retryAfterMs)}` : 'always denied'
}

/** Such as "100 per 1m, burst 20". */
export function limitText({ limit, capacity, window, calendar, algorithmName }: Rule): string {
  if (algorithmName === 'concurrency') return `${figure(limit)} at once`
  const rate = `${figure(limit)} per ${calendar?.period ?? durationText(window)}`
  return capacity === limit ? rate : `${rate}, burst ${figure(capacity)}`
}

export function numbersText({ limit, burst }: OverrideNumbers): string {
  return Object.entries({ limit, burst })
    .flatMap(([name, count]) => (count === undefined ? [] : `${name} ${figure(count)}`))
    .join(', ')
}

export function lapseText({ lapsesAt }: Override): string {
  return lapsesAt ? `${dateAndTime(lapsesAt.getTime())} UTC` : 'cleared'
}
