/** All traffic arrives within this many windows. */
export const TRAFFIC_WINDOWS = 3

/** `count` evenly spaced times from `start` up to `end`. */
function spread(count: number, start: number, end: number): number[] {
  const whole = Math.ceil(count)
  return Array.from({ length: whole }, (_, index) => start + ((end - start) * index) / whole)
}

/** Times are in windows. Each shape grows with the limit, so that it always presses against it. */
const SHAPES = {
  steady: (limit: number) => spread(1.5 * limit * TRAFFIC_WINDOWS, 0, TRAFFIC_WINDOWS),
  bursts: (limit: number) => [0, 0.75, 1.5, 2.25].flatMap((start) => spread(1.2 * limit, start, start + 0.15)),
  // The lone first request opens the fixed window whose edge the spike straddles.
  edge: (limit: number) => [0, ...spread(2 * limit, 0.9, 1.1), ...spread(2 * limit, 1.4, 2.4)],
}

export type Shape = keyof typeof SHAPES
export const SHAPE_NAMES = Object.keys(SHAPES) as Shape[]

/** When one client's requests arrive: whole milliseconds, in order. */
export function arrivals(shape: Shape, limit: number, windowMs: number): number[] {
  return SHAPES[shape](limit).map((time) => Math.round(time * windowMs))
}
