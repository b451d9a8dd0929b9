import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, vi } from 'vitest'
import { startRedis } from '../servers.ts'

export const timeout = 400
/** Far above `timeout`, for a busy machine, and far below the seconds that the client libraries wait by themselves. */
export const longestWait = timeout + 1500
export const patience = { timeout: 15_000, interval: 20 }
/** Nothing comes back to a key while a test runs, so `remaining` counts its charges. */
export const policy = { algorithm: 'fixed-window', limit: 10, window: '1h' }

/** A server that stops when the test ends. */
export async function ownRedis(options = {}) {
  const server = await startRedis(options)
  onTestFinished(() => server.stop())
  return server
}

/** One instance of an application: a client, closed when the test ends, and a store and a limiter on it. */
export async function instance(connecting, options = {}) {
  const { client, close } = await connecting
  onTestFinished(close)
  const store = redisStore({ client, timeout })
  const name = options.name ?? randomUUID()
  return { client, store, name, limiter: createLimiter({ ...policy, name, store, ...options }) }
}

/** Waits until the limiter decides in Redis. It charges nothing. */
export async function untilShared(limiter, key = 'key') {
  await vi.waitFor(async () => expect(await limiter.peek(key)).toMatchObject({ degraded: false }), patience)
}

/** What `work` resolves to. Fails if that takes much more than `timeout`. */
export async function promptly(work) {
  const start = performance.now()
  const result = await work()
  expect(performance.now() - start, 'milliseconds waited').toBeLessThan(longestWait)
  return result
}

export async function consumeInTurn(limiter, calls: number, key = 'key') {
  const decisions = []
  while (decisions.length < calls) decisions.push(await limiter.consume(key))
  return decisions
}
