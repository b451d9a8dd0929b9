import { OUTCOMES, type Outcome, type Run, type Simulation } from './simulate.js'
import { TRAFFIC_WINDOWS } from './traffic.js'

// Drawings have no width of their own: x is a percentage, so they fit a phone and their text keeps its size.
// They are styled by attributes, since the page's Content-Security-Policy forbids inline CSS.

type Kind = Outcome | 'sent'

/** Each colour has 3:1 contrast on light and dark. Outline and position repeat what it says. */
const PAINT: Record<Kind, string> = {
  sent: 'fill="#7d8896"',
  admitted: 'fill="#12917e"',
  delayed: 'fill="none" stroke="#b87800" stroke-width="1.5"',
  denied: 'fill="#e0485a"',
}

export const LEGEND: Record<Outcome, string> = {
  admitted: 'admitted at once: solid, above the line',
  delayed: 'delayed: hollow, when it goes on',
  denied: 'denied: below the line',
}

const MOST_COLUMNS = 80
const COLUMNS_PER_WINDOW = 20
const TALLEST_STACK = 45
const TALLEST_BLOCK = 9
/** Requests thinner than this merge into one bar. */
const THINNEST_BLOCK = 5
/** Keeps a lone request in sight beside hundreds. */
const THINNEST_BAR = 1.5
const MARGIN = 6
const AXIS_HEIGHT = 16

export interface Drawing {
  svg: string
  height: number
}

/** What a simulation's timelines share, so that they can be compared by eye. */
interface Scale {
  windowMs: number
  windows: number
  columns: number
  /** The height of one request. */
  unit: number
}

export function drawTimelines(simulation: Simulation): { traffic: Drawing; runs: (Run & Drawing)[] } {
  const scale = scaleFor(simulation)
  const { arrivals, runs } = simulation
  return {
    traffic: draw(scale, `${arrivals.length} requests sent`, [['sent', arrivals]], []),
    runs: runs.map((run) => {
      const { admitted, delayed, denied } = run.times
      const passed: Layer[] = [
        ['admitted', admitted],
        ['delayed', delayed],
      ]
      return { ...run, ...draw(scale, `${run.policy.algorithm}: ${totalsText(run)}`, passed, denied) }
    }),
  }
}

export function totalsText({ times }: Run): string {
  return OUTCOMES.map((outcome) => `${times[outcome].length} ${outcome}`).join(', ')
}

export function drawSwatch(outcome: Outcome): string {
  return `<svg width="12" height="12" aria-hidden="true"><rect x="1" y="1" width="10" height="10" rx="2" ${PAINT[outcome]}/></svg>`
}

function scaleFor({ windowMs, arrivals, runs }: Simulation): Scale {
  const lastDelayed = Math.max(0, ...runs.flatMap(({ times }) => times.delayed))
  const windows = Math.max(TRAFFIC_WINDOWS, Math.floor(lastDelayed / windowMs) + 1)
  // No column straddles a window's edge.
  const grid = {
    windowMs,
    windows,
    columns: windows * Math.min(COLUMNS_PER_WINDOW, Math.floor(MOST_COLUMNS / windows)),
  }
  return { ...grid, unit: Math.min(TALLEST_BLOCK, TALLEST_STACK / Math.max(...tally(grid, arrivals))) }
}

function tally({ windowMs, windows, columns }: Omit<Scale, 'unit'>, times: number[]): number[] {
  const counts = new Array<number>(columns).fill(0)
  for (const time of times) counts[Math.floor((time * columns) / (windows * windowMs))]++
  return counts
}

type Layer = [kind: Kind, times: number[]]

function draw(scale: Scale, label: string, above: Layer[], denied: number[]): Drawing {
  const extent = (times: number[]): number => Math.ceil(Math.max(...tally(scale, times)) * scale.unit) + MARGIN
  const baseline = extent(above.flatMap(([, times]) => times))
  const bottom = baseline + extent(denied)
  const tops = new Array<number>(scale.columns).fill(baseline - 1)
  const parts = [
    drawAxis(scale, baseline, bottom),
    ...above.flatMap(([kind, times]) =>
      tally(scale, times).map((count, column) => {
        tops[column] -= count * scale.unit
        return drawStack(scale, kind, column, count, tops[column])
      }),
    ),
    ...tally(scale, denied).map((count, column) => drawStack(scale, 'denied', column, count, baseline + 3)),
  ]
  const height = bottom + AXIS_HEIGHT
  return {
    height,
    svg: `<svg width="100%" height="${height}" role="img" aria-label="${label}">${parts.join('')}</svg>`,
  }
}

function drawStack({ columns, unit }: Scale, kind: Kind, column: number, count: number, top: number): string {
  if (count === 0) return ''
  const across = `x="${percent((column + 0.15) / columns)}" width="${percent(0.7 / columns)}"`
  const block = (y: number, height: number): string =>
    `<rect ${across} y="${round(y)}" height="${round(height)}" rx="1.5" ${PAINT[kind]}/>`
  if (unit < THINNEST_BLOCK) return block(top, Math.max(count * unit, THINNEST_BAR))
  return Array.from({ length: count }, (_, index) => block(top + index * unit, unit - 2)).join('')
}

function drawAxis({ windowMs, windows }: Scale, baseline: number, bottom: number): string {
  const step = Math.ceil(windows / 6)
  const parts = [`<line x2="100%" y1="${baseline}" y2="${baseline}" stroke="currentColor" opacity="0.5"/>`]
  for (let edge = 0; edge <= windows; edge += step) {
    const x = percent(edge / windows)
    const anchor = edge === 0 ? 'start' : edge + step > windows ? 'end' : 'middle'
    parts.push(
      `<line x1="${x}" x2="${x}" y2="${bottom}" stroke="currentColor" stroke-dasharray="2 3" opacity="0.4"/>`,
      `<text x="${x}" y="${bottom + 12}" text-anchor="${anchor}" font-size="11" fill="currentColor" opacity="0.75">${timeText(edge * windowMs, windowMs)}</text>`,
    )
  }
  return parts.join('')
}

function timeText(milliseconds: number, windowMs: number): string {
  if (windowMs >= 3_600_000) return `${milliseconds / 3_600_000} h`
  return windowMs >= 60_000 ? `${milliseconds / 60_000} min` : `${milliseconds / 1000} s`
}

function percent(share: number): string {
  return `${round(share * 100)}%`
}

function round(value: number): number {
  return Number(value.toFixed(2))
}
