import { AsyncResource } from 'node:async_hooks'
import cluster from 'node:cluster'
import { createHash, randomFillSync, randomUUID } from 'node:crypto'
import { performance } from 'node:perf_hooks'
import { scheduler } from 'node:timers/promises'
import { inspect, types } from 'node:util'
import type { Platform } from '../platform.js'

/** Bun and Deno have Node's modules, but do not fill in this figure. */
const measuresRest = !process.versions.bun && !process.versions.deno

export const platform: Platform = {
  AsyncScope: AsyncResource,
  endsWithRequest: false,
  unref: (timer) => timer.unref(),
  nextTurn: (callback) => setImmediate(callback),
  nextRealTurn: (callback) => void scheduler.yield().then(callback),
  now: () => performance.now(),
  idleMs: measuresRest ? () => performance.nodeTiming.idleTime : () => performance.now(),
  // PM2's cluster mode uses node:cluster. Its fork mode only numbers the instances, and a lone one is number 0.
  isWorker: () => cluster.isWorker || Number(process.env.NODE_APP_INSTANCE) > 0,
  warn: (code, message) => process.emitWarning(message, { type: 'SpillwayWarning', code }),
  show: (value) => inspect(value, { depth: -1, maxStringLength: 80, breakLength: Number.POSITIVE_INFINITY }),
  isError: types.isNativeError,
  isProxy: types.isProxy,
  sha256: (text, encoding) => createHash('sha256').update(text, encoding).digest('base64url'),
  randomUUID,
  fillRandom: randomFillSync,
}
