import { CallError, type Connection, type Sequel } from './connection.js'
import type { Reply } from './replies.js'

/** How much later than the timeout a copy of the call may still run. Its marker lives that long. */
const GRACE_MS = 5000

/** Whether an operation that answers yes or no did its work. */
export function isDone(reply: Reply): boolean {
  return Number(reply[0]) === 1
}

/**
 * Sends a call that `once` in lua/modules/operations.lua guards, and rejects if it has to leave that to the backlog. It runs once at most: a
 * copy gets a new deadline only if no earlier one can have run, since that one's marker ends with the old deadline.
 */
export function deliver(
  connection: Connection,
  send: (deadline: number, sequel: Sequel) => Promise<Reply>,
): Promise<void> {
  let deadline = 0
  let copiesThatMayHaveRun = 0

  async function attempt(): Promise<void> {
    if (copiesThatMayHaveRun++ === 0) deadline = connection.clock.likely() + connection.timeout + GRACE_MS
    const { disconnections } = connection
    const sequel: Sequel = (reply) => {
      if (!reply || (!isDone(reply) && disconnections === connection.disconnections)) copiesThatMayHaveRun--
    }
    try {
      const reply = await send(deadline, sequel)
      sequel(reply)
      if (copiesThatMayHaveRun === 0) connection.backlog.add(attempt)
    } catch (error) {
      if (!(error instanceof CallError)) connection.backlog.add(attempt)
      throw error
    }
  }

  if (!connection.outage) return attempt()
  connection.backlog.add(attempt)
  return Promise.reject(connection.outage)
}
