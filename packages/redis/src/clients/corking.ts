import type { Writable } from 'node:stream'
import type { ScriptRunner } from '../client.js'

/** Few enough that Redis works on these while Node builds the next. */
const MOST_IN_ONE_WRITE = 64

/**
 * On a cluster nearly every call is a command of its own, and ioredis makes a system call to write each. This has the
 * commands of one tick leave in one write for each socket.
 */
export function corking(run: ScriptRunner['run'], socketsOf: () => (Writable | undefined)[]): ScriptRunner['run'] {
  let corked: (Writable | undefined)[] = []
  let commands = 0

  function uncork(): void {
    commands = 0
    for (const socket of corked.splice(0)) socket?.uncork()
  }

  return (keys, argument, script) => {
    if (commands === MOST_IN_ONE_WRITE) uncork()
    if (commands++ === 0) {
      corked = socketsOf()
      for (const socket of corked) socket?.cork()
      process.nextTick(uncork)
    }
    return run(keys, argument, script)
  }
}
