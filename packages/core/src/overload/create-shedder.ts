import { SpillwayError } from '../errors.js'
import { checkWait } from '../limiter/waiting/run.js'
import { checkOptionNames } from '../options/checks.js'
import { onShutdown } from '../shutdown.js'
import type { Item } from './fair-queue.js'
import type { Work } from './load-control.js'
import { Shedder, type ShedderOptions } from './shedder.js'

export interface ShedderRunOptions {
  /** Higher goes first. Default 0. */
  priority?: number | undefined
  /** Whose work it is. Within one priority, tenants take turns, and each one's calls go in order. */
  tenant?: string | number | undefined
  /** Abort it to stop waiting. `run` then rejects with its reason. Work that has started goes on. */
  signal?: AbortSignal | undefined
}

export interface LoadShedder {
  /** Runs `work` at once, or after a short wait. Rejects with `SPILLWAY_OVERLOADED` if its turn does not come. */
  run<Result>(work: () => Result | PromiseLike<Result>, options?: ShedderRunOptions): Promise<Result>
}

const RUN_OPTIONS = ['priority', 'tenant', 'signal']

/**
 * Keeps a database or a service from getting more calls at once than it can work on.
 * Make one for each dependency and keep it, since it learns from every call.
 *
 * @example
 * const database = createShedder({ name: 'db' })
 * const query = (sql: string) => database.run(() => pool.query(sql))
 */
export function createShedder(options: ShedderOptions = {}): LoadShedder {
  const shedder = new Shedder(options)
  const route = shedder.routeOf()
  return {
    async run(work, runOptions = {}) {
      checkOptionNames(runOptions, RUN_OPTIONS)
      const { priority = 0, signal } = runOptions
      const { tenant = '' } = checkWait(work, runOptions)
      signal?.throwIfAborted()
      // The await brings the caller's async context back.
      const admitted = shedder.enter(route) ?? (await turn(shedder, { priority, tenant }, signal))
      if (signal?.aborted) {
        if (admitted) shedder.discard(admitted)
        throw signal.reason
      }
      if (!admitted) {
        const cause = options.signal?.aborted ? 'is shutting down' : 'is overloaded'
        throw new SpillwayError('SPILLWAY_OVERLOADED', `"${shedder.name}" ${cause}, so the work was not started.`)
      }
      let failed = true
      try {
        const result = await work()
        failed = false
        return result
      } finally {
        shedder.finish(admitted, failed)
      }
    },
  }
}

/** Resolves to undefined if the work is shed or `signal` is aborted. */
function turn(shedder: Shedder, item: Item, signal: AbortSignal | undefined): Promise<Work | undefined> {
  return new Promise((resolve) => {
    let leave: (() => void) | undefined
    const stopListening = onShutdown(signal, () => {
      leave?.()
      resolve(undefined)
    })
    leave = shedder.wait(shedder.routeOf(), item, (work) => {
      stopListening()
      resolve(work)
    })
  })
}
