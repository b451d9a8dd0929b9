import { expect, test } from 'vitest'
import { blockScale, stackBlocks } from '../../examples/dist/playground/blocks.js'
import { simulate } from '../../examples/dist/playground/simulate.js'
import { drawTimelines } from '../../examples/dist/playground/timeline.js'

function runOf(algorithm, settings) {
  return drawTimelines(simulate(settings)).runs.find(({ policy }) => policy.algorithm === algorithm)
}

test.each([7, 10, 25, 100])('a busy leaky bucket at %i a second is one evenly spaced row', (limit) => {
  const { svg } = runOf('leaky-bucket', { limit, window: '1s', burst: 1000, shape: 'steady' })
  const delayed = [...svg.matchAll(/<rect x="([\d.]+)%"[^>]* y="(\d+)"[^>]*fill="none"/g)]
  expect(delayed.length).toBeGreaterThan(20)
  expect(new Set(delayed.map(([, , y]) => y)).size).toBe(1)
  // The last block may be a partial one.
  const gaps = delayed.slice(1, -1).map(([, x], index) => x - delayed[index][1])
  expect(Math.max(...gaps) / Math.min(...gaps)).toBeLessThan(1.05)
})

test('a fixed window opens with a request, and is drawn there', () => {
  const { edges, svg } = runOf('fixed-window', { limit: 10, window: '10s', burst: 6, shape: 'bursts' })
  expect(edges).toEqual([0, 10_000, 15_000, 25_000])
  const drawn = [...svg.matchAll(/class="edge" x1="([\d.]+)%"/g)].map(([, x]) => Number(x))
  expect(drawn.map((x) => Math.round((10 * x) / drawn[1]))).toEqual([0, 10, 15, 25])
})

test.each([1, 10, 33, 1000])('at a limit of %i, blocks hold every request and cross no edge', (limit) => {
  const { times, edges } = runOf('fixed-window', { limit, window: '1m', burst: 6, shape: 'edge' })
  const blocks = stackBlocks(blockScale(limit, 60_000), { immediate: times.immediate }, edges)
  for (const edge of edges) {
    const before = blocks.filter(({ start, widthMs }) => start + widthMs <= edge)
    expect(before.reduce((sum, { requests }) => sum + requests, 0)).toBe(
      times.immediate.filter((time) => time < edge).length,
    )
  }
})
