import { expect } from 'vitest'

// Each check takes a policy and the calls it admitted, in order, as { at, cost, delayMs }.
// Amounts are multiplied by `window`, so that no comparison involves a fraction.

const total = (calls) => calls.reduce((sum, call) => sum + call.cost, 0)
const release = (call) => call.at + call.delayMs

function* stretches(calls) {
  for (const [from, first] of calls.entries()) {
    for (let to = from; to < calls.length; to++)
      yield { first, last: calls[to], cost: total(calls.slice(from, to + 1)) }
  }
}

function fixedWindow({ limit, window, align }, calls) {
  let end = -Infinity
  let count = 0
  for (const { at, cost } of calls) {
    if (at >= end) {
      end = (align ? at - (at % window) : at) + window
      count = 0
    }
    count += cost
    expect(count).toBeLessThanOrEqual(limit)
  }
}

function slidingWindow({ limit, window }, calls) {
  for (const { first, last, cost } of stretches(calls)) {
    if (last.at - first.at < window) expect(cost).toBeLessThanOrEqual(limit)
  }
}

function slidingWindowCounter({ limit, window }, calls) {
  for (const [index, { at }] of calls.entries()) {
    const opened = at - (at % window)
    const since = (time) => total(calls.slice(0, index + 1).filter((call) => call.at >= time))
    const current = since(opened)
    const previous = since(opened - window) - current
    expect(previous * (opened + window - at) + current * window).toBeLessThanOrEqual(limit * window)
  }
}

function tokenBucket({ limit, window, burst, maxWait }, calls) {
  for (const { first, last, cost } of stretches(calls)) {
    // A delay is rounded up, so the first call of a stretch may have gone up to 1 ms late.
    const elapsed = release(last) - release(first) + (first.delayMs > 0 ? 1 : 0)
    expect(cost * window).toBeLessThanOrEqual(burst * window + elapsed * limit)
    expect(last.delayMs).toBeLessThanOrEqual(maxWait)
  }
}

function leakyBucket({ limit, window, burst, maxWait }, calls) {
  for (const { first, last, cost } of stretches(calls)) {
    expect(cost * window).toBeLessThanOrEqual(burst * window + (last.at - first.at) * limit)
    expect(last.delayMs).toBeLessThanOrEqual(maxWait)
  }
}

export const expectWithinBound = {
  'fixed-window': fixedWindow,
  'sliding-window': slidingWindow,
  'sliding-window-counter': slidingWindowCounter,
  'token-bucket': tokenBucket,
  'leaky-bucket': leakyBucket,
}
