import { compileAllowList } from '@spillway/core/internal'
import { Mistake } from '../mistake.js'
import { clientIn } from './addresses.js'
import { isUnder, pathOption } from './paths.js'
import { quoted } from './text.js'

const MEANT_AS_ADDRESS = /^(?:ip:|\[|\d+\.[\d.*]*(?:[/:]|$)|[\da-f]*:[\da-f]*:)/i

interface Exclusion {
  readonly text: string
  readonly path?: string
  readonly holds?: (address: string) => boolean
  isUsed?: boolean
}

/** `--exclude`: paths, addresses and ranges. */
export class Exclusions {
  readonly #all: readonly Exclusion[]
  readonly #hops: number | undefined
  readonly hasPaths: boolean

  constructor(values: readonly string[], hops: number | undefined) {
    const texts = values.flatMap((value) => value.split(/[,;\s]+/)).filter(Boolean)
    if (texts.length === 0) throw new Mistake('--exclude needs a path or an address, such as /health or 10.0.0.0/8.')
    this.#all = texts.map(compile)
    this.#hops = hops
    this.hasPaths = this.#all.some(({ path }) => path !== undefined)
  }

  has(path: string | undefined, addresses: string | undefined): boolean {
    let client: string | undefined
    let isExcluded = false
    for (const exclusion of this.#all) {
      if (exclusion.holds) client ??= clientIn(addresses ?? '', this.#hops)
      // A health check often asks for `/`, and nobody means to exclude everything.
      const holds = exclusion.holds
        ? exclusion.holds(client as string)
        : path !== undefined && (exclusion.path ? isUnder(path, exclusion.path) : path === '/')
      if (holds) exclusion.isUsed = isExcluded = true
    }
    return isExcluded
  }

  unused(): string[] {
    return this.#all.filter(({ isUsed }) => !isUsed).map(({ text }) => text)
  }
}

function compile(text: string): Exclusion {
  if (!MEANT_AS_ADDRESS.test(text)) return { text, path: pathOption('exclude', text.replace(/(?<=.)\/\*+$/, '')) }
  try {
    return { text, holds: compileAllowList([text.replace(/^ip:/i, '')]) }
  } catch {
    throw new Mistake(`--exclude takes an address or a range, such as 10.0.0.0/8, not ${quoted(text)}.`)
  }
}
