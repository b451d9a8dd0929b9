import type { Outcome } from './simulate.js'

export type Kind = Outcome | 'sent'

/** A full block, with the gap after it, is this fraction of a window wide. */
const BLOCKS_PER_WINDOW = 20
/** Traffic at up to this many times the limit fits in one row, so even traffic looks even. */
const ONE_ROW_LOAD = 2
const BLOCK_SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]

export interface BlockScale {
  /** How many requests a full block stands for. */
  size: number
  widthMs: number
  /** A block gathers requests for no longer than the limit takes to admit a full one. */
  gatherMs: number
}

export interface Block {
  kind: Kind
  /** The time of its first request. Times are not snapped to columns, which would bunch an even pace. */
  start: number
  widthMs: number
  requests: number
  /** 0 is next to the line. */
  row: number
}

export function blockScale(limit: number, windowMs: number): BlockScale {
  const least = (limit * ONE_ROW_LOAD) / BLOCKS_PER_WINDOW
  const size = BLOCK_SIZES.find((candidate) => candidate >= least) ?? Math.ceil(least)
  return { size, widthMs: windowMs / BLOCKS_PER_WINDOW, gatherMs: (size * windowMs) / limit }
}

/** Puts each block in the first row that has room for it. No block crosses one of `edges`, which are in order. */
export function stackBlocks(scale: BlockScale, times: Partial<Record<Kind, number[]>>, edges: number[]): Block[] {
  const rowEnds: number[] = []
  return Object.entries(times)
    .flatMap(([kind, ofKind]) => gather(scale, ofKind, edges).map((block) => ({ ...block, kind: kind as Kind })))
    .sort((one, other) => one.start - other.start)
    .map((block) => {
      const free = rowEnds.findIndex((end) => end <= block.start)
      const row = free === -1 ? rowEnds.length : free
      rowEnds[row] = block.start + block.widthMs
      return { ...block, row }
    })
}

function gather(scale: BlockScale, times: number[], edges: number[]): Omit<Block, 'kind' | 'row'>[] {
  const blocks = []
  for (let next = 0; next < times.length; ) {
    const first = times[next]
    const edge = edges.find((time) => time > first) ?? Number.POSITIVE_INFINITY
    const until = Math.min(edge, first + scale.gatherMs)
    const requests = times.slice(next, next + scale.size).filter((time) => time < until).length
    const widthMs = (scale.widthMs * requests) / scale.size
    blocks.push({ start: Math.min(first, edge - widthMs), widthMs, requests })
    next += requests
  }
  return blocks
}
