/**
 * A bucket drains its charges in order, so each has a time on the state's clock at which it is gone. A refund brings
 * the later charges' times nearer. The clock jumps ahead for them, and a gap tells the earlier charges to ignore that
 * jump. Gaps are pairs of a start and a length in milliseconds, the latest first.
 */
export type Gaps = readonly number[]

const MOST_GAPS = 16

/** How much of the clock's jumps a charge that is gone at `goneAt` must ignore. */
export function gapsAfter(gaps: Gaps, goneAt: number): number {
  let sum = 0
  for (let index = 0; index < gaps.length && gaps[index] >= goneAt; index += 2) sum += gaps[index + 1]
  return sum
}

/** Adds a gap, and drops those that have no charge left before them at `time`. */
export function withGap(gaps: Gaps, start: number, length: number, time: number): Gaps {
  let place = 0
  while (place < gaps.length && gaps[place] > start) place += 2
  const all = [...gaps.slice(0, place), start, length, ...gaps.slice(place)]
  let end = 0
  for (let drainedTo = time; end < all.length; end += 2) {
    drainedTo -= all[end + 1]
    if (all[end] <= drainedTo) break
  }
  all.length = end
  if (end > MOST_GAPS * 2) joinNearest(all)
  return all
}

/** The charges between the two then seem to drain early: they may be refunded too little, never too much. */
function joinNearest(gaps: number[]): void {
  const distance = (index: number): number => gaps[index] - gaps[index + 2] - gaps[index + 3]
  let nearest = 0
  for (let index = 2; index < gaps.length - 2; index += 2) if (distance(index) < distance(nearest)) nearest = index
  gaps[nearest + 3] += gaps[nearest + 1]
  gaps.splice(nearest, 2)
}
