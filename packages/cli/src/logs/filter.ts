import { Mistake } from '../mistake.js'
import type { LoggedRequest } from './format.js'
import type { ReadOptions } from './request-log.js'
import { quoted } from './text.js'

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i
const METHOD = /^[A-Z][A-Z_-]*$/

/** `--path` and `--method`. */
export class Filter {
  /** With no slash at its end, so the root is empty. */
  readonly #path: string | undefined
  readonly #method: string | undefined

  constructor({ path, method }: ReadOptions) {
    this.#method = method?.trim().toUpperCase()
    if (this.#method !== undefined && !METHOD.test(this.#method)) {
      throw new Mistake(`--method takes one method, such as POST, not ${quoted(this.#method)}.`)
    }
    if (path === undefined) return
    const given = path.trim().replace(ORIGIN, '')
    if (/[*?#]/.test(given)) {
      throw new Mistake(
        `--path takes the start of a path, such as /api, with no pattern or query, not ${quoted(path)}.`,
      )
    }
    this.#path = `/${given}`.replace(/^\/+/, '/').replace(/\/+$/, '')
  }

  /** The option that cannot judge this request, because the request's path or method is missing or garbled. */
  cannotJudge({ method, target }: LoggedRequest): 'path' | 'method' | undefined {
    if (this.#path && target === undefined) return 'path'
    return this.#method !== undefined && !METHOD.test(plainMethod(method)) ? 'method' : undefined
  }

  takes({ method, target }: LoggedRequest): boolean {
    if (this.#method !== undefined && plainMethod(method) !== this.#method) return false
    if (!this.#path) return true
    const path = target?.replace(ORIGIN, '')
    if (!path?.startsWith(this.#path)) return false
    return path.length === this.#path.length || '/?#'.includes(path[this.#path.length])
  }
}

function plainMethod(method = ''): string {
  return method.normalize('NFKC').toUpperCase()
}
