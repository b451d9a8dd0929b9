import slotOf from 'cluster-key-slot'
import type { ScriptRunner } from '../client.js'

type Run = ScriptRunner['run']

const REDISCOVER_EVERY_MS = 1000
/** Rare, because the application's own commands share the connection, and the address may lead to a replica for good. */
const RECONNECT_EVERY_MS = 5000

/** After a failover behind one address, an open connection still leads to the demoted primary. A new one does not. */
export function reconnectingOnReadOnly(run: Run, reconnect: () => unknown): Run {
  const reconnectSoon = atMostEvery(RECONNECT_EVERY_MS, reconnect)
  const onError = (error: Error) => {
    if (/\bREADONLY\b/.test(error?.message)) reconnectSoon(undefined)
    throw error
  }
  return (keys, argument, script) => run(keys, argument, script).catch(onError)
}

/**
 * A cluster client learns of a new master from a redirection, which a dead or frozen one never sends. So this has it
 * read the hash slots again while a hash slot's master is disconnected or silent.
 */
export function rediscovering(
  cluster: Pick<ScriptRunner, 'isReady' | 'run'>,
  rediscover: (slot: number) => unknown,
): Pick<ScriptRunner, 'isReady' | 'run'> {
  const rediscoverSoon = atMostEvery(REDISCOVER_EVERY_MS, (key: string) => rediscover(slotOf(key)))
  return {
    isReady(key) {
      if (cluster.isReady(key)) return true
      rediscoverSoon(key)
      return false
    },
    run(keys, argument, script) {
      const silence = setTimeout(rediscoverSoon, REDISCOVER_EVERY_MS, keys[0]).unref()
      const reply = cluster.run(keys, argument, script)
      const heard = (): void => clearTimeout(silence)
      // Not `finally`, which makes three promises.
      reply.then(heard, heard)
      return reply
    },
  }
}

/** A failed attempt is dropped: the store is already reporting the outage, and will ask again. */
function atMostEvery<Argument>(intervalMs: number, attempt: (argument: Argument) => unknown) {
  let nextAt = 0
  return async (argument: Argument): Promise<void> => {
    if (performance.now() < nextAt) return
    nextAt = performance.now() + intervalMs
    try {
      await attempt(argument)
    } catch {}
  }
}
