import { type Urgency, warnOnce } from '@spillway/core/internal'
import { ServerClock, Watchdog } from '@spillway/core/internal/shared-store'
import type { ScriptRunner } from '../client.js'
import { scriptOf } from '../clients/script.js'
import type { Connection } from '../connection.js'
import { DID_NOT_RUN, HASH_SLOT_IS_MOVING, LACKS_PERMISSION, MIXED_HASH_SLOTS } from '../refusals.js'
import { ADMIN_SCRIPT } from './script.generated.js'

export interface AdminSettings {
  readonly runner: ScriptRunner
  readonly connectionOf: (stem: string) => Connection
  readonly prefix: string
  readonly clock: (() => number) | undefined
}

const SCRIPT = scriptOf(ADMIN_SCRIPT)
/** How long an unanswered call holds back those in the background, which would only pile up behind it. */
const PATIENCE_MS = 5000

/** Takes requests to lua/admin.lua. Each is answered or rejected within the timeout, and changes nothing after that. */
export class Courier {
  /** That of the node that answered last. */
  serverClock: ServerClock = new ServerClock()
  readonly #runner: ScriptRunner
  readonly #connectionOf: (stem: string) => Connection
  readonly #silentUntil = new WeakMap<Connection, number>()

  constructor({ runner, connectionOf }: AdminSettings) {
    this.#runner = runner
    this.#connectionOf = connectionOf
  }

  /** Resolves to the script's reply. The keys are on one node. */
  async send(urgency: Urgency, keys: string[], request: object): Promise<unknown[]> {
    const key = keys[0]
    const connection = this.#connectionOf(key)
    if (connection.outage) throw connection.outage
    if (urgency === 'background') {
      if (!connection.canSend(key)) throw new Error('the Redis client is not connected')
      if (performance.now() < (this.#silentUntil.get(connection) ?? 0)) throw new Error('Redis is not answering')
    }
    try {
      return await this.#exchange(connection, urgency, keys, request)
    } catch (error) {
      const message = String((error as Error)?.message)
      if (LACKS_PERMISSION.test(message)) {
        const warning = `Redis refused a call for "admin" (${message}). Give its user the ACL line in docs/redis.md.`
        warnOnce(this, 'SPILLWAY_STORE_CALL_FAILED', warning)
      } else if (urgency === 'caller' && !isAnswer(message)) {
        this.#connectionOf(key).trip(key, error as Error)
      }
      throw error
    }
  }

  #exchange(connection: Connection, urgency: Urgency, keys: string[], request: object): Promise<unknown[]> {
    const runner = this.#runner
    let sent = false

    return new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        watchdog.clear(request)
        reject(error)
      }
      const attempt = async (): Promise<void> => {
        if (sent || watchdog.idle) return
        if (!connection.canSend(keys[0])) return
        sent = true
        const sentAt = performance.now()
        const deadline = connection.clock.earliest() + Math.floor(watchdog.leftMs(request))
        try {
          const reply = (await runner.run(keys, JSON.stringify({ ...request, deadline }), SCRIPT)) as unknown[]
          connection.clock.note(Number(reply[0]), sentAt)
          this.serverClock = connection.clock
          // It missed its deadline, as the first does while Redis's time is unknown. The next tick sends it again.
          if (reply.length === 1) sent = false
          else {
            watchdog.clear(request)
            resolve(reply)
          }
        } catch (error) {
          fail(error)
        } finally {
          this.#silentUntil.delete(connection)
        }
      }
      const expire = (): void => {
        if (sent) this.#silentUntil.set(connection, performance.now() + PATIENCE_MS)
        fail(connection.timeoutError(sent))
      }
      const watchdog = new Watchdog<object>(connection.timeout, attempt, expire, urgency === 'caller')
      watchdog.awaitingFirstConnection(() => connection.isFirstConnecting).pausedWhile(connection.isWaking)
      watchdog.watch(request)
      attempt()
    })
  }
}

/** Redis was reached. Decisions find out for themselves whether its error concerns them too. */
export function isAnswer(message: string): boolean {
  return [/^ERR/, DID_NOT_RUN, HASH_SLOT_IS_MOVING, MIXED_HASH_SLOTS].some((refusal) => refusal.test(message))
}
