import { Mistake } from '../mistake.js'
import { Exclusions } from './exclusions.js'
import type { LoggedRequest } from './format.js'
import { isUnder, pathOf, pathOption } from './paths.js'
import type { ReadOptions } from './request-log.js'
import { quoted } from './text.js'

const METHOD = /^[A-Z][A-Z_-]*$/

/** `--path`, `--method` and `--exclude`. */
export class Filter {
  readonly #path: string | undefined
  readonly #method: string | undefined
  readonly #exclusions: Exclusions | undefined

  constructor({ path, method, exclude, hops }: ReadOptions) {
    this.#method = method?.trim().toUpperCase()
    if (this.#method !== undefined && !METHOD.test(this.#method)) {
      throw new Mistake(`--method takes one method, such as POST, not ${quoted(this.#method)}.`)
    }
    this.#path = path === undefined ? undefined : pathOption('path', path)
    this.#exclusions = exclude && new Exclusions(exclude, hops)
  }

  get flags(): string {
    return this.#exclusions ? '--path, --method and --exclude' : '--path and --method'
  }

  /** Why this request cannot be judged: its path or method is missing or garbled. */
  cannotJudge({ method, target }: LoggedRequest): { flag: string; field: string } | undefined {
    if (target === undefined && this.#path) return { flag: 'path', field: 'path' }
    if (target === undefined && this.#exclusions?.hasPaths) return { flag: 'exclude', field: 'path' }
    if (this.#method !== undefined && !METHOD.test(plainMethod(method))) return { flag: 'method', field: 'method' }
    return undefined
  }

  /** `addresses` is the client's address, or the forwarded list that holds it. */
  takes({ method, target }: LoggedRequest, addresses: string | undefined): boolean {
    if (this.#method !== undefined && plainMethod(method) !== this.#method) return false
    if (!this.#path && !this.#exclusions) return true
    const path = target && pathOf(target)
    if (this.#exclusions?.has(path, addresses)) return false
    return !this.#path || isUnder(path ?? '', this.#path)
  }

  unusedExclusions(): string[] {
    return this.#exclusions?.unused() ?? []
  }
}

function plainMethod(method = ''): string {
  return method.normalize('NFKC').toUpperCase()
}
