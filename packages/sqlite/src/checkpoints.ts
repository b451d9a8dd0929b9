import type { Connection } from './connection.js'

/** 8 MB. */
const PAGES_APART = 2000
const PAGES_BEFORE_RETRY = 10

/**
 * Keeps the write-ahead log short. It starts again only once all of it is in the file. SQLite's own checkpoints let other
 * workers write on, so with several busy workers they seldom catch up.
 */
export class Checkpoints {
  readonly #connection: Connection
  #pagesLeft = PAGES_APART

  constructor(connection: Connection) {
    this.#connection = connection
  }

  /** An estimate will do. */
  noteWritten(pages: number): void {
    this.#pagesLeft -= pages
  }

  /** It never throws: the calls before it have been committed, and the next write meets any lasting fault. */
  makeIfDue(): void {
    if (this.#pagesLeft > 0) return
    this.#pagesLeft = PAGES_BEFORE_RETRY
    try {
      if (this.#connection.checkpoint()) this.#pagesLeft = PAGES_APART
    } catch {}
  }
}
