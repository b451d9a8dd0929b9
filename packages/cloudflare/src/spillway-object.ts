import { KeyUsage, type Stored } from './key-usage.js'
import { type Call, decode, encode, type Reply } from './protocol.js'

/** The part of Cloudflare's `DurableObjectStorage` that is used. */
export interface ObjectStorage {
  get(key: string): Promise<unknown>
  put(key: string, value: unknown): Promise<void>
  deleteAll(): Promise<void>
  getAlarm(): Promise<number | null>
  setAlarm(time: number): Promise<void>
  deleteAlarm(): Promise<void>
}

const STORAGE_KEY = 'usage'
/** Usage may last for longer than an alarm can wait. */
const LONGEST_ALARM_MS = 365 * 86_400_000

/**
 * The Durable Object behind `durableObjectStore`. Export it from your Worker, and bind it.
 *
 * The runtime lets no other event in while an object awaits its storage, so each call is atomic.
 */
export class SpillwayObject {
  readonly #storage: ObjectStorage

  constructor(state: { readonly storage: ObjectStorage }) {
    this.#storage = state.storage
  }

  /** A POST is a call for this object's key. Anything else only asks whether objects answer. */
  async fetch(request: Request): Promise<Response> {
    const reply = request.method === 'POST' ? await this.#answer(await request.text(), request) : {}
    return new Response(encode(reply))
  }

  /** Only frees the storage. Usage ends on time whether or not this runs. */
  async alarm(): Promise<void> {
    const { lifeMs } = new KeyUsage(await this.#read(), this.now()).contents()
    await (lifeMs > 0 ? this.#wakeWithin(lifeMs) : this.#forget())
  }

  /** A test's subclass may keep another time. No caller can set this one. */
  protected now(_request?: Request): number {
    return Date.now()
  }

  async #answer(call: string, request: Request): Promise<Reply> {
    const stored = await this.#read()
    let usage: KeyUsage
    let result: unknown
    try {
      usage = new KeyUsage(stored, this.now(request))
      result = usage.run(decode<Call>(call))
    } catch (error) {
      return { refusal: String(error) }
    }
    if (usage.changed) await this.#write(usage)
    return { result }
  }

  #read(): Promise<Stored | undefined> {
    return this.#storage.get(STORAGE_KEY) as Promise<Stored | undefined>
  }

  async #write(usage: KeyUsage): Promise<void> {
    const { stored, lifeMs } = usage.contents()
    if (lifeMs === 0) return this.#forget()
    await this.#wakeWithin(lifeMs)
    await this.#storage.put(STORAGE_KEY, stored)
  }

  /** Setting an alarm is billed as a write, so one that comes too soon is left, and sets the next. */
  async #wakeWithin(lifeMs: number): Promise<void> {
    const alarm = await this.#storage.getAlarm()
    const now = Date.now()
    const endsAt = now + Math.ceil(Math.min(lifeMs, LONGEST_ALARM_MS))
    if (alarm === null || alarm <= now || alarm > endsAt) await this.#storage.setAlarm(endsAt)
  }

  /** Before the compatibility date 2026-02-24, `deleteAll` keeps the alarm. */
  async #forget(): Promise<void> {
    await this.#storage.deleteAlarm()
    await this.#storage.deleteAll()
  }
}
