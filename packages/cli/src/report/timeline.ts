import { durationText } from '@spillway/core/internal'
import type { ReplayResult } from '../replay/result.js'
import { shown } from '../terminal/escape.js'
import { counted, dateAndTime, figure, percent } from './figures.js'
import { html, type Markup } from './markup.js'

const SECOND = 1000
const MINUTE = 60 * SECOND
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR
const ROUND_LENGTHS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...Array.from({ length: 28 }, (_, power) => 2 ** power * DAY),
].sort((a, b) => a - b)

const MOST_COLUMNS = 120
/** Keeps the bar of a short log from filling the page. */
const FEWEST_COLUMNS = 12
/** As many as fit on a phone. */
const MOST_TICKS = 5
const TRAFFIC_HEIGHT = 110
const DENIALS_HEIGHT = 48
/** Keeps a lone request in sight beside thousands. */
const THINNEST_BAR = 1.5

/** What the charts share, so that they can be compared by eye. */
interface Axis {
  readonly start: number
  readonly columnMs: number
  readonly columns: number
  readonly tickMs: number
}

/** The requests over time, and below them each candidate's denials. `times` is in order and not empty. */
export function timeline(times: Float64Array, results: readonly ReplayResult[]): Markup {
  const axis = axisFor(times[0], times[times.length - 1])
  const traffic = tally(axis, times)
  const denials = results.map(({ denialTimes }) => tally(axis, denialTimes))
  const mostDenials = Math.max(1, ...denials.map((counts) => Math.max(...counts)))
  const column = durationText(axis.columnMs)
  const chart = (title: Markup, counts: number[], kind: string, pixelsEach: number): Markup => {
    const most = Math.max(...counts)
    const summary = most === 0 ? 'none' : `at most ${figure(most)} in ${column}`
    return html`<figure><figcaption><b>${title}</b> <span>${summary}</span></figcaption>
      ${most > 0 && bars(axis, counts, kind, pixelsEach, summary)}</figure>`
  }
  return html`<p>Each bar is ${column}, and times are UTC. The denials share a scale of their own.</p>
    <div class="card">
      ${chart(html`All requests`, traffic, 'sent', TRAFFIC_HEIGHT / Math.max(...traffic))}
      ${results.map(({ candidate }, index) =>
        chart(html`Denied by ${shown(candidate.name)}`, denials[index], 'denied', DENIALS_HEIGHT / mostDenials),
      )}
    </div>`
}

function axisFor(first: number, last: number): Axis {
  const columnsOf = (length: number): number => Math.floor(last / length) - Math.floor(first / length) + 1
  const columnMs = ROUND_LENGTHS.find((length) => columnsOf(length) <= MOST_COLUMNS) as number
  const columns = Math.max(FEWEST_COLUMNS, columnsOf(columnMs))
  const tickMs = ROUND_LENGTHS.find((length) => length * MOST_TICKS >= columns * columnMs) as number
  return { start: Math.floor(first / columnMs) * columnMs, columnMs, columns, tickMs }
}

function tally({ start, columnMs, columns }: Axis, times: Float64Array): number[] {
  const counts = new Array<number>(columns).fill(0)
  for (let index = 0; index < times.length; index++) counts[Math.floor((times[index] - start) / columnMs)]++
  return counts
}

function bars(axis: Axis, counts: number[], kind: string, pixelsEach: number, label: string): Markup {
  const baseline = Math.ceil(Math.max(...counts) * pixelsEach) + 4
  const rectangles = counts.map((count, column) => {
    const height = Math.max(THINNEST_BAR, count * pixelsEach)
    return (
      count > 0 &&
      html`<rect class="${kind}" x="${percent((column + 0.1) / axis.columns)}" width="${percent(0.8 / axis.columns)}"
        y="${(baseline - height).toFixed(1)}" height="${height.toFixed(1)}"><title>${dateAndTime(axis.start + column * axis.columnMs)}: ${counted(count, 'request')}</title></rect>`
    )
  })
  return html`<svg width="100%" height="${baseline + 18}" role="img" aria-label="${label}">
    ${ticks(axis, baseline)}${rectangles}<line x2="100%" y1="${baseline}" y2="${baseline}"/></svg>`
}

function ticks({ start, columnMs, columns, tickMs }: Axis, baseline: number): Markup[] {
  const span = columns * columnMs
  const marks: Markup[] = []
  for (let time = Math.ceil(start / tickMs) * tickMs; time < start + span; time += tickMs) {
    const across = (time - start) / span
    const x = percent(across)
    marks.push(html`<line x1="${x}" x2="${x}" y2="${baseline + 4}"/>`)
    // A label near an edge would be cut off on a phone.
    if (across > 0.09 && across < 0.91) {
      marks.push(html`<text x="${x}" y="${baseline + 15}" text-anchor="middle">${tickText(time, tickMs)}</text>`)
    }
  }
  return marks
}

function tickText(time: number, tickMs: number): string {
  const [date, clock] = dateAndTime(time).split(' ')
  if (tickMs >= 64 * DAY) return date.slice(0, -3)
  if (time % DAY === 0)
    return new Date(time).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' })
  return tickMs < MINUTE ? clock : clock.slice(0, -3)
}
