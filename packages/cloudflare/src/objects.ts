import { durationText, invalidOption } from '@spillway/core/internal'
import { after, type Backlog, CallError, type SharedState } from '@spillway/core/internal/shared-store'
import { type Call, decode, encode, type Reply, type Steps } from './protocol.js'

/** The part of Cloudflare's `DurableObjectNamespace` that is used. */
export interface ObjectNamespace {
  idFromName(name: string): unknown
  get(id: never): {
    fetch(url: string, init: { method: string; body?: string }): Promise<{ status: number; text(): Promise<string> }>
  }
}

/** No key's object has this name, since theirs have a colon. */
const PROBE = 'probe'

/**
 * Sends calls to the objects of one namespace. Each call has its own stub and timers, since those belong to the request
 * that made them.
 */
export class Objects {
  readonly backlog: Backlog
  readonly #namespace: () => ObjectNamespace
  readonly #state: SharedState

  constructor(namespace: () => ObjectNamespace, state: SharedState) {
    this.#namespace = namespace
    this.#state = state
    this.backlog = state.newBacklog(() => this.outage === undefined)
  }

  get outage(): Error | undefined {
    return this.#state.breaker.outageOf(this)
  }

  /**
   * Rejects by the timeout, and gives a result that comes after that to `ranLate`. One failing object is its key's
   * trouble, so an outage begins only if the probe's object fails too.
   */
  async send<Name extends keyof Steps>(
    object: string,
    call: Call<Name>,
    ranLate?: (result: ReturnType<Steps[Name]>) => void,
  ): Promise<ReturnType<Steps[Name]>> {
    const { timeout, breaker } = this.#state
    const result = this.#fetch(object, encode(call)) as Promise<ReturnType<Steps[Name]>>
    let othersAnswer: Promise<boolean> | undefined
    const askOthers = (): Promise<boolean> =>
      (othersAnswer ??= within(timeout / 2, this.#fetch(PROBE)).then(
        () => true,
        () => false,
      ))
    // Asked ahead, so that the answer is in by the timeout.
    const cancel = after(timeout / 2, askOthers)
    try {
      return await within(timeout, result)
    } catch (error) {
      result.then(ranLate).catch(() => {})
      if (!(error instanceof CallError) && !(await askOthers())) breaker.trip(this, error, () => this.#probe())
      throw error
    } finally {
      cancel()
    }
  }

  async #probe(): Promise<void> {
    await within(this.#state.timeout, this.#fetch(PROBE))
  }

  async #fetch(object: string, body?: string): Promise<unknown> {
    const namespace = checkNamespace(this.#namespace())
    const stub = namespace.get(namespace.idFromName(object) as never)
    const response = await stub.fetch(
      'https://spillway.invalid/v1',
      body ? { method: 'POST', body } : { method: 'GET' },
    )
    const text = await response.text()
    if (response.status !== 200) throw new Error(`an object answered ${response.status}; bind the class SpillwayObject`)
    const { result, refusal } = decode<Reply>(text)
    if (refusal) throw new CallError(`the object "${object}" cannot serve its key (${refusal})`)
    return result
  }
}

export function checkNamespace(namespace: ObjectNamespace): ObjectNamespace {
  if (typeof namespace?.idFromName === 'function' && typeof namespace.get === 'function') return namespace
  throw invalidOption('namespace', namespace, 'give the binding of SpillwayObject, such as () => env.SPILLWAY')
}

function within<Result>(milliseconds: number, result: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = after(milliseconds, () => reject(new Error(`no answer in ${durationText(milliseconds)}`)))
    result.then(resolve, reject).finally(cancel)
  })
}
