import { type Block, type BlockScale, blockScale, type Kind, stackBlocks } from './blocks.js'
import type { Outcome, Run, Simulation } from './simulate.js'
import { TRAFFIC_WINDOWS } from './traffic.js'

// Drawings have no width of their own: x is a percentage, so they fit a phone and their text keeps its size.
// They are styled by attributes, since the page's Content-Security-Policy forbids inline CSS.

/** Each colour has 3:1 contrast on light and dark. Outline and position repeat what it says. */
const PAINT: Record<Kind, string> = {
  sent: 'fill="#7d8896"',
  immediate: 'fill="#12917e"',
  delayed: 'fill="none" stroke="#b87800" stroke-width="1.5"',
  denied: 'fill="#e0485a"',
}

export const LEGEND: Record<Outcome, string> = {
  immediate: 'admitted at once: solid, above the line',
  delayed: 'admitted after a delay: hollow, when it goes on',
  denied: 'denied: below the line',
}

export const EDGES_LEGEND = 'Dashed lines are its window edges.'

const ROW_HEIGHT = 9
const BLOCK_HEIGHT = 7
/** The part of a block's width that is painted. The rest parts it from the next. */
const PAINTED = 0.75
/** As a share of the width. It keeps a lone request in sight beside hundreds. */
const NARROWEST_BLOCK = 0.003
const MARGIN = 6
const AXIS_HEIGHT = 16

export interface Drawing {
  svg: string
  height: number
}

/** What a simulation's timelines share, so that they can be compared by eye. */
interface Scale extends BlockScale {
  windowMs: number
  windows: number
  /** The time that the whole width stands for. */
  spanMs: number
}

export function drawTimelines(simulation: Simulation): {
  blockSize: number
  traffic: Drawing
  runs: (Run & Drawing)[]
} {
  const scale = scaleFor(simulation)
  const { arrivals, runs } = simulation
  return {
    blockSize: scale.size,
    traffic: draw(scale, `${arrivals.length} requests sent`, { sent: arrivals }, []),
    runs: runs.map((run) => ({
      ...run,
      ...draw(scale, `${run.policy.algorithm}: ${totalsText(run)}`, run.times, run.edges),
    })),
  }
}

export function totalsText({ times: { immediate, delayed, denied } }: Run): string {
  const ofThem = delayed.length > 0 ? ` (${delayed.length} delayed)` : ''
  return `${immediate.length + delayed.length} admitted${ofThem}, ${denied.length} denied`
}

export function drawSwatch(outcome: Outcome): string {
  return `<svg width="12" height="12" aria-hidden="true"><rect x="1" y="1" width="10" height="10" rx="2" ${PAINT[outcome]}/></svg>`
}

function scaleFor({ limit, windowMs, runs }: Simulation): Scale {
  const lastDelayed = Math.max(...runs.map(({ times }) => times.delayed.at(-1) ?? 0))
  const end = Math.max(TRAFFIC_WINDOWS * windowMs, lastDelayed)
  const blocks = blockScale(limit, windowMs)
  return { ...blocks, windowMs, windows: Math.floor(end / windowMs), spanMs: end + blocks.widthMs }
}

function draw(scale: Scale, label: string, times: Partial<Record<Kind, number[]>>, edges: number[]): Drawing {
  const { denied = [], ...passed } = times
  const above = stackBlocks(scale, passed, edges)
  const below = stackBlocks(scale, { denied }, edges)
  const extent = (blocks: Block[]): number => Math.max(0, ...blocks.map(({ row }) => row + 1)) * ROW_HEIGHT + MARGIN
  const baseline = extent(above)
  const bottom = baseline + extent(below)
  const parts = [
    drawEdges(scale, edges, bottom),
    drawAxis(scale, baseline, bottom),
    ...above.map((block) => drawBlock(scale, block, baseline - 1 - (block.row + 1) * ROW_HEIGHT)),
    ...below.map((block) => drawBlock(scale, block, baseline + 3 + block.row * ROW_HEIGHT)),
  ]
  const height = bottom + AXIS_HEIGHT
  return {
    height,
    svg: `<svg width="100%" height="${height}" overflow="visible" role="img" aria-label="${label}">${parts.join('')}</svg>`,
  }
}

function drawBlock({ spanMs }: Scale, { kind, start, widthMs }: Block, top: number): string {
  const left = (start + (widthMs * (1 - PAINTED)) / 2) / spanMs
  const width = Math.max((widthMs * PAINTED) / spanMs, NARROWEST_BLOCK)
  return `<rect x="${percent(left)}" width="${percent(width)}" y="${top}" height="${BLOCK_HEIGHT}" rx="1.5" ${PAINT[kind]}/>`
}

function drawEdges({ spanMs }: Scale, edges: number[], bottom: number): string {
  return edges
    .filter((edge) => edge <= spanMs)
    .map((edge) => percent(edge / spanMs))
    .map((x) => `<line class="edge" x1="${x}" x2="${x}" y2="${bottom}" stroke="currentColor" stroke-dasharray="3 2"/>`)
    .join('')
}

function drawAxis({ windowMs, windows, spanMs }: Scale, baseline: number, bottom: number): string {
  const parts = [`<line x2="100%" y1="${baseline}" y2="${baseline}" stroke="currentColor" opacity="0.5"/>`]
  for (let tick = 0; tick <= windows; tick++) {
    const x = percent((tick * windowMs) / spanMs)
    const anchor = tick === 0 ? 'start' : tick === windows ? 'end' : 'middle'
    parts.push(
      `<line x1="${x}" x2="${x}" y1="${bottom - 3}" y2="${bottom + 2}" stroke="currentColor" opacity="0.5"/>`,
      `<text x="${x}" y="${bottom + 13}" text-anchor="${anchor}" font-size="11" fill="currentColor" opacity="0.75">${timeText(tick * windowMs, windowMs)}</text>`,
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
