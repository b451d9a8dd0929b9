import type { Counted } from '../http/notes.js'
import type { Work } from '../overload/load-control.js'
import type { Shedder } from '../overload/shedder.js'
import type { Draft } from './draft.js'

/** How much of a request's body is read ahead of its handler, and so kept in memory. A longer upload never counts. */
const MOST_BYTES_AHEAD = 1024 * 1024

/** Counts an admitted Request as work, from when its body is complete until its handler has finished. */
export class CountedCall implements Counted {
  readonly #draft: Draft
  readonly #shedder: Shedder
  /** The same request, as an earlier `shed` counts it. */
  readonly #earlier: Counted | undefined
  #work: Work | undefined
  /** Kept, since some versions of Node cancel the original's body when its clone is collected. */
  #clone: Request | undefined
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined

  constructor(draft: Draft, shedder: Shedder, work: Work, earlier: Counted | undefined) {
    this.#draft = draft
    this.#shedder = shedder
    this.#earlier = earlier
    if (draft.finished) shedder.discard(work)
    else if (mayBeArriving(draft.request)) {
      shedder.discard(work)
      // The handler meets the same error when it reads the body.
      this.#countAfterBody(work).catch(() => {})
    } else this.#work = work
  }

  answered(): void {
    this.handlerFinished()
  }

  handlerFinished(): void {
    this.#earlier?.handlerFinished()
    if (this.#work) this.#shedder.finish(this.#work, this.#draft.status >= 500)
    this.#work = undefined
    this.#stopReading()
  }

  onHangUp(listener: () => void): void {
    this.#draft.onEnd((status) => status === undefined && listener())
  }

  /** A Request shows that its body is complete only to one who reads it. */
  async #countAfterBody({ route }: Work): Promise<void> {
    this.#clone = this.#draft.request.clone()
    this.#reader = this.#clone.body?.getReader()
    for (let bytes = 0; this.#reader && bytes <= MOST_BYTES_AHEAD; ) {
      const { done, value } = await this.#reader.read()
      if (done) {
        if (!this.#draft.finished) this.#work = this.#shedder.count(route)
        break
      }
      bytes += value.byteLength
    }
    this.#stopReading()
  }

  #stopReading(): void {
    this.#reader?.cancel().catch(() => {})
    this.#reader = undefined
  }
}

function mayBeArriving(request: Request): boolean {
  if (request.method === 'GET' || request.method === 'HEAD' || request.headers.get('content-length') === '0')
    return false
  return !request.bodyUsed && request.body?.locked === false
}
