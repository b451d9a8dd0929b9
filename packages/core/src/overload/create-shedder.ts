import { SpillwayError } from '../errors.js'
import { checkWait } from '../limiter/waiting/run.js'
import { checkOptionNames } from '../options/checks.js'
import { onShutdown } from '../shutdown.js'
import type { Work } from './at-work.js'
import { Shedder, type ShedderOptions } from './shedder.js'

export interface ShedderRunOptions {
  /** Higher goes first, and equals go in call order. Default 0. */
  priority?: number | undefined
  /** Abort it to stop waiting. `run` then rejects with its reason. Work that has started goes on. */
  signal?: AbortSignal | undefined
}

export interface LoadShedder {
  /** Runs `work` at once, or after a short wait. Rejects with `SPILLWAY_OVERLOADED` if its turn does not come. */
  run<Result>(work: () => Result | PromiseLike<Result>, options?: ShedderRunOptions): Promise<Result>
}

const RUN_OPTIONS = ['priority', 'signal']

/**
 * Keeps a database or a service from getting more calls at once than it can work on.
 *
 * @example const rows = await createShedder({ name: 'db' }).run(() => pool.query(sql), { priority: 1 })
 */
export function createShedder(options: ShedderOptions = {}): LoadShedder {
  const shedder = new Shedder(options)
  return {
    async run(work, runOptions = {}) {
      checkOptionNames(runOptions, RUN_OPTIONS)
      const { priority = 0, signal } = runOptions
      checkWait(work, runOptions)
      signal?.throwIfAborted()
      // The await brings the caller's async context back.
      const admitted = shedder.enter() ?? (await turn(shedder, priority, signal))
      if (signal?.aborted) {
        if (admitted) shedder.discard(admitted)
        throw signal.reason
      }
      if (!admitted) {
        const cause = options.signal?.aborted ? 'is shutting down' : 'is overloaded'
        throw new SpillwayError('SPILLWAY_OVERLOADED', `"${shedder.name}" ${cause}, so the work was not started.`)
      }
      try {
        return await work()
      } finally {
        shedder.finish(admitted)
      }
    },
  }
}

/** Resolves to undefined if the work is shed or `signal` is aborted. */
function turn(shedder: Shedder, priority: number, signal: AbortSignal | undefined): Promise<Work | undefined> {
  return new Promise((resolve) => {
    let leave: (() => void) | undefined
    const stopListening = onShutdown(signal, () => {
      leave?.()
      resolve(undefined)
    })
    leave = shedder.wait(priority, (work) => {
      stopListening()
      resolve(work)
    })
  })
}
