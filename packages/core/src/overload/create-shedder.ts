import { describe, SpillwayError } from '../errors.js'
import { checkWait } from '../limiter/waiting/run.js'
import { checkOptionNames, flag, optionalCallback, pick } from '../options/checks.js'
import { onShutdown } from '../shutdown.js'
import { warnOnce } from '../warnings.js'
import { Circuit } from './circuit.js'
import type { Item } from './fair-queue.js'
import type { Work } from './load-control.js'
import { SHEDDER_OPTIONS, Shedder, type ShedderOptions } from './shedder.js'

export interface BreakerOptions {
  /** Whether an error shows that the dependency is failing. Default: every error does. */
  isFailure?: ((error: unknown) => boolean) | undefined
}

export interface LoadShedderOptions extends ShedderOptions {
  /** Stops calling a dependency that is failing: `run` then rejects at once with `SPILLWAY_CIRCUIT_OPEN`. */
  breaker?: boolean | BreakerOptions | undefined
}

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
export function createShedder(options: LoadShedderOptions = {}): LoadShedder {
  checkOptionNames(options, [...SHEDDER_OPTIONS, 'breaker'])
  const shedder = new Shedder(pick(options, SHEDDER_OPTIONS))
  const route = shedder.routeOf()
  const isFailure = failureTestOf(options.breaker)
  const circuit = isFailure && new Circuit()

  function refuseIfOpen(item: Item): void {
    const retryAfterMs = Math.ceil(circuit?.waitMs(performance.now()) ?? 0)
    if (retryAfterMs === 0) return
    shedder.noteCircuitOpen(item)
    if (shedder.dryRun) return
    const message = `"${shedder.name}" keeps failing, so the work was not started. The next trial is in ${retryAfterMs} ms.`
    throw Object.assign(new SpillwayError('SPILLWAY_CIRCUIT_OPEN', message), { retryAfterMs })
  }

  return {
    async run(work, runOptions = {}) {
      checkOptionNames(runOptions, RUN_OPTIONS)
      const { priority = 0, signal } = runOptions
      const { tenant = '' } = checkWait(work, runOptions)
      signal?.throwIfAborted()
      if (circuit && !shedder.dryRun) refuseIfOpen({ priority, tenant })
      // The await brings the caller's async context back.
      const admitted = shedder.enter(route) ?? (await turn(shedder, { priority, tenant }, signal))
      try {
        signal?.throwIfAborted()
        // It may have opened during the wait.
        if (circuit && admitted) refuseIfOpen({ priority, tenant })
      } catch (error) {
        if (admitted) shedder.discard(admitted)
        throw error
      }
      if (!admitted) {
        const cause = options.signal?.aborted ? 'is shutting down' : 'is overloaded'
        throw new SpillwayError('SPILLWAY_OVERLOADED', `"${shedder.name}" ${cause}, so the work was not started.`)
      }
      const ended = circuit?.start(performance.now())
      let failed = true
      try {
        const result = await work()
        failed = false
        ended?.(false, performance.now())
        return result
      } catch (error) {
        // A caller that gave up says nothing about the dependency.
        const gaveUp = signal?.aborted && (signal.reason as Error | undefined)?.name !== 'TimeoutError'
        if (!gaveUp) ended?.(isFailure?.(error) === true, performance.now())
        throw error
      } finally {
        shedder.finish(admitted, failed)
      }
    },
  }
}

/** Undefined if there is no breaker. */
function failureTestOf(breaker: LoadShedderOptions['breaker'] = false): ((error: unknown) => boolean) | undefined {
  if (typeof breaker !== 'object') return flag('breaker', breaker) ? () => true : undefined
  checkOptionNames(breaker, ['isFailure'], 'breaker')
  const isFailure = optionalCallback('breaker.isFailure', breaker.isFailure) ?? (() => true)
  return (error) => {
    try {
      return Boolean(isFailure(error))
    } catch (thrown) {
      warnOnce(breaker, 'SPILLWAY_CALLBACK_FAILED', `"isFailure" threw, so the error was counted: ${describe(thrown)}`)
      return true
    }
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
