import type { Usage } from '../../accounting/usage.js'
import type { Rule } from '../../policies/policy.js'

// A cell is 40 bytes of a typed array rather than an object: a million of them are half the size, give the garbage
// collector nothing to trace, and each is one or two cache lines. Its first 16 bytes are read as four words, and the
// rest as three numbers.
const WORDS = 10
const HIGH = 0
const LOW = 1
const NEXT = 2
/** The generation, doubled, and 1 if the key has been denied. */
const FLAGS = 3
const NUMBERS = 5
const AT = 2
const TIME = 3
const USED = 4

// Cells come in pages, so growing never copies more than one page. The first starts small and doubles.
const PAGE_BITS = 14
const PAGE_SIZE = 1 << PAGE_BITS
const ROW = PAGE_SIZE - 1
const FIRST_PAGE_SIZE = 16

/** A detail that is an object and does not tell its size, such as a bucket's overflow. */
const SMALL_DETAIL_BYTES = 80
/** V8 gives an array room for 16 more numbers when it first grows, and a log has two arrays. */
const GROWN_DETAIL_BYTES = 256

export const LAYOUT = { ROW, WORDS, FLAGS, NUMBERS, AT, TIME, USED } as const

class Page {
  readonly numbers: Float64Array
  readonly words: Int32Array
  /** A free cell has no rule. */
  readonly rules: (Rule | undefined)[]
  /** Made when first needed: fixed windows have no detail, and buckets seldom. */
  details: unknown[] | undefined
  /** The bytes of each detail when it was last written, since a log or a set of slots changes in place. */
  sizes: Uint32Array | undefined

  constructor(size: number, smaller?: Page) {
    this.numbers = new Float64Array(size * NUMBERS)
    this.words = new Int32Array(this.numbers.buffer)
    if (smaller) this.words.set(smaller.words)
    this.rules = resized(smaller?.rules ?? [], size)
    this.details = smaller?.details && resized(smaller.details, size)
    if (smaller?.sizes) {
      this.sizes = new Uint32Array(size)
      this.sizes.set(smaller.sizes)
    }
  }
}

function resized<Item>(items: Item[], size: number): (Item | undefined)[] {
  return items.concat(new Array(size - items.length).fill(undefined))
}

function bytesOf(detail: unknown, writtenBefore: boolean): number {
  if (typeof detail !== 'object') return 0
  const { bytes } = detail as { bytes?: number }
  return bytes === undefined ? SMALL_DETAIL_BYTES : bytes + (writtenBefore ? GROWN_DETAIL_BYTES : 0)
}

function sharesUsage(stored: Rule | undefined, rule: Rule): boolean {
  return stored === rule || stored?.usageId === rule.usageId
}

/** Numbered cells, each holding one key's usage under one rule and a link to another cell. Cell 0 means none. */
export class Cells {
  /** One more than the highest cell ever used. */
  end = 1
  /** About how much heap the details take. */
  detailBytes = 0
  readonly #pages = [new Page(FIRST_PAGE_SIZE)]
  #firstFree = 0

  get hasFree(): boolean {
    return this.#firstFree !== 0
  }

  allocate(high: number, low: number): number {
    const cell = this.#firstFree || this.#extend()
    this.#firstFree = this.next(cell)
    const { words } = this.#pages[cell >> PAGE_BITS]
    words[(cell & ROW) * WORDS + HIGH] = high
    words[(cell & ROW) * WORDS + LOW] = low
    return cell
  }

  free(cell: number): void {
    const page = this.#pages[cell >> PAGE_BITS]
    page.rules[cell & ROW] = undefined
    if (page.details) this.#setDetail(page, page.details, cell & ROW, undefined)
    this.link(cell, this.#firstFree)
    this.#firstFree = cell
  }

  /** The first cell from `cell` on, following links, that belongs to the key with this hash, and to `rule`'s usage. */
  seek(cell: number, high: number, low: number, rule?: Rule): number {
    while (cell !== 0) {
      const { words, rules } = this.#pages[cell >> PAGE_BITS]
      const start = (cell & ROW) * WORDS
      if (words[start + HIGH] === high && words[start + LOW] === low) {
        if (rule === undefined || sharesUsage(rules[cell & ROW], rule)) break
      }
      cell = words[start + NEXT]
    }
    return cell
  }

  high(cell: number): number {
    return this.#word(cell, HIGH)
  }

  low(cell: number): number {
    return this.#word(cell, LOW)
  }

  next(cell: number): number {
    return this.#word(cell, NEXT)
  }

  link(cell: number, next: number): void {
    this.#pages[cell >> PAGE_BITS].words[(cell & ROW) * WORDS + NEXT] = next
  }

  rule(cell: number): Rule | undefined {
    return this.#pages[cell >> PAGE_BITS].rules[cell & ROW]
  }

  bytesOfDetail(cell: number): number {
    return this.#pages[cell >> PAGE_BITS].sizes?.[cell & ROW] ?? 0
  }

  read(cell: number, usage: Usage): void {
    const { numbers, words, rules, details } = this.#pages[cell >> PAGE_BITS]
    const row = cell & ROW
    usage.rule = rules[row] as Rule
    const flags = words[row * WORDS + FLAGS]
    usage.generation = flags >> 1
    usage.denied = (flags & 1) === 1
    usage.at = numbers[row * NUMBERS + AT]
    usage.time = numbers[row * NUMBERS + TIME]
    usage.used = numbers[row * NUMBERS + USED]
    usage.detail = details?.[row]
  }

  write(cell: number, usage: Usage): void {
    const page = this.#pages[cell >> PAGE_BITS]
    const { numbers, words, rules } = page
    const row = cell & ROW
    if (rules[row] !== usage.rule) rules[row] = usage.rule
    words[row * WORDS + FLAGS] = (usage.generation << 1) | (usage.denied ? 1 : 0)
    numbers[row * NUMBERS + AT] = usage.at
    numbers[row * NUMBERS + TIME] = usage.time
    numbers[row * NUMBERS + USED] = usage.used
    if (usage.detail !== undefined) page.details ??= resized([], rules.length)
    if (page.details) this.#setDetail(page, page.details, row, usage.detail)
  }

  /** For code that works on a cell in place, by `LAYOUT`. */
  pageOf(cell: number): Page {
    return this.#pages[cell >> PAGE_BITS]
  }

  markDenied(cell: number): void {
    this.#pages[cell >> PAGE_BITS].words[(cell & ROW) * WORDS + FLAGS] |= 1
  }

  #setDetail(page: Page, details: unknown[], row: number, detail: unknown): void {
    const bytes = bytesOf(detail, details[row] === detail)
    details[row] = detail
    if (bytes > 0) page.sizes ??= new Uint32Array(details.length)
    if (!page.sizes) return
    this.detailBytes += bytes - page.sizes[row]
    page.sizes[row] = bytes
  }

  #word(cell: number, field: number): number {
    return this.#pages[cell >> PAGE_BITS].words[(cell & ROW) * WORDS + field]
  }

  #extend(): number {
    const cell = this.end++
    const first = this.#pages[0]
    if ((cell & ROW) === 0) this.#pages.push(new Page(PAGE_SIZE))
    else if (cell === first.rules.length) this.#pages[0] = new Page(cell * 2, first)
    return cell
  }
}
