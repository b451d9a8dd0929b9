import type { Awaitable } from '../../awaitable.js'
import { invalidArgument, SpillwayError } from '../../errors.js'
import type { StoreBackend } from '../custom/custom-store.js'
import { Subject, WrongType } from './subject.js'
import { FIRST_TRIAL, STAGES, type Trial } from './trials.js'
import { answerWithin, Silence } from './waiting.js'

/** Making a backend may take a connection, a table and an index. */
const MAKING_SECONDS = 30

interface Fault {
  readonly error: Error
  readonly words: string
}

/**
 * Tries the `read` and `swap` of a `customStore`, and rejects with each fault that it finds and how to mend it.
 * It calls `makeBackend` once, and leaves about 35 rows that expire in two minutes.
 *
 * @example
 * test('the store keeps its contract', () => checkStore(() => ({ read, swap })))
 */
export async function checkStore(makeBackend: () => Awaitable<StoreBackend>): Promise<void> {
  const remedy = 'give a function that returns { read, swap }, both functions'
  if (typeof makeBackend !== 'function') throw invalidArgument('argument of checkStore', makeBackend, remedy)
  const backend = await answerWithin(MAKING_SECONDS, 'makeBackend', makeBackend).catch((error) => {
    throw error instanceof Silence ? failure([silenceFault(error)]) : error
  })
  if (typeof backend?.read !== 'function' || typeof backend.swap !== 'function') {
    throw invalidArgument('backend', backend, remedy)
  }

  const subject = new Subject(backend)
  const faults = await faultsOf(FIRST_TRIAL, subject)
  if (faults.length > 0) throw failure(faults)
  for (const stage of STAGES) {
    faults.push(...(await Promise.all(stage.map((trial) => faultsOf(trial, subject)))).flat())
    if (faults.some(({ error }) => error instanceof Silence)) break
  }
  if (faults.length > 0) throw failure(faults)
}

async function faultsOf(trial: Trial, subject: Subject): Promise<Fault[]> {
  try {
    await trial.run(subject)
    return []
  } catch (thrown) {
    const error = thrown as Error
    if (error instanceof Silence) return [silenceFault(error)]
    return [
      {
        error,
        words: error instanceof WrongType ? error.message : `${trial.fault} (${error.message}). ${trial.remedy}`,
      },
    ]
  }
}

function silenceFault(error: Silence): Fault {
  return { error, words: `${error.message}. Check that the database is up, and that every path settles its promise.` }
}

/** Its cause is the first thing that the backend threw. */
function failure(faults: readonly Fault[]): SpillwayError {
  const lines = [...new Set(faults.map(({ words }) => `- ${words}`))]
  const thrown = faults.find(({ error }) => 'cause' in error)
  const message = `The store has ${lines.length === 1 ? 'a fault' : `${lines.length} faults`}:\n${lines.join('\n')}`
  return new SpillwayError('SPILLWAY_INVALID_ARGUMENT', message, thrown && { cause: thrown.error.cause })
}
