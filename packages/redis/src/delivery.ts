import { attemptUnlessDown, resending } from '@spillway/core/internal/shared-store'
import type { Connection, Sequel } from './connection.js'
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

  async function sendCopy(): Promise<void> {
    if (copiesThatMayHaveRun++ === 0) deadline = connection.clock.likely() + connection.timeout + GRACE_MS
    const { disconnections } = connection
    const sequel: Sequel = (reply) => {
      if (!reply || (!isDone(reply) && disconnections === connection.disconnections)) copiesThatMayHaveRun--
    }
    sequel(await send(deadline, sequel))
    if (copiesThatMayHaveRun === 0) connection.backlog.add(attempt)
  }

  const attempt = resending(sendCopy, () => connection)
  return attemptUnlessDown(connection, attempt)
}
