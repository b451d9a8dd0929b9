import { stripVTControlCharacters } from 'node:util'
import { awsParser } from './aws.js'
import { combinedParser } from './combined.js'
import { envoyParser } from './envoy.js'
import { type Clues, type Format, filledFrom, Grade, type LineParser, type Parsed, type Wanted } from './format.js'
import { haproxyParser } from './haproxy.js'
import { FieldFinder } from './json-fields.js'
import { looseLine } from './loose-line.js'
import { cluesFrom } from './named-fields.js'
import { isObject, jsonIn, type NamedValues, type PrefixedRecord, pairsIn } from './records.js'
import { tellsOfTrouble } from './text.js'
import { TimeParser, timeIn } from './times.js'
import { w3cParser } from './w3c.js'

const JSON_LINE: Format = { name: 'JSON' }
const PAIRS: Format = { name: 'name=value pairs' }
/** Such as morgan's line, in winston's record, in Docker's, in CloudWatch's. */
const DEEPEST_WRAPPER = 3
/** A longer line is not searched for pairs or loose values. */
const LONGEST_TEXT = 20_000

/** Reads a line of any format, behind any prefix and inside any wrapper. One serves one file. */
export class AnyLine {
  readonly #wanted: Wanted
  readonly #formats: readonly LineParser[]
  readonly #finder: FieldFinder
  readonly #times = new TimeParser()

  constructor(wanted: Wanted) {
    this.#wanted = wanted
    this.#formats = [envoyParser, combinedParser, haproxyParser, awsParser, w3cParser].map((create) => create(wanted))
    this.#finder = new FieldFinder(wanted)
  }

  parse(text: string, depth = 0): Parsed {
    const line = text.includes('\x1b') ? stripVTControlCharacters(text) : text
    // JSON inside a quoted field is a client's own text, so the first quote says which to try first.
    const quote = line.indexOf('"')
    const startsObject = quote > 0 && (line[quote - 1] === '{' || line[quote - 2] === '{')
    const json = startsObject ? jsonIn(line) : undefined
    if (json) return this.#read(json, JSON_LINE, depth)
    for (const parse of this.#formats) {
      const parsed = parse(line)
      if (parsed) return parsed
    }
    if (line.length > LONGEST_TEXT) return undefined
    const laterJson = startsObject ? undefined : jsonIn(line)
    const record = laterJson ?? pairsIn(line)
    const named = record && this.#read(record, laterJson ? JSON_LINE : PAIRS, depth)
    if (laterJson || startsObject || named === 'ignored' || named?.target !== undefined) return named
    const loose = looseLine(line, this.#times)
    return loose && named ? filledFrom(loose, named) : (loose ?? named)
  }

  /** The request in a record's message, if that says more than the record does. */
  unwrap(outer: Clues, depth = 0, text = outer.message): Parsed {
    const isWhole = outer.target !== undefined && (outer.key ?? outer.address) !== undefined
    if (!text || depth >= DEEPEST_WRAPPER || (isWhole && outer.isEnd)) return outer
    const inner = this.parse(text, depth + 1)
    if (typeof inner !== 'object') return inner ?? outer
    if (inner.grade <= outer.grade && outer.target !== undefined) return outer
    // An error that names its route is no request.
    if (inner.grade < Grade.Loose && inner.layout !== undefined && outer.isTrouble) return outer
    const clues = filledFrom(inner, outer)
    const stamp = this.#wanted.time !== undefined && inner.format.keys ? outer.stamp : clues.stamp
    const isTrouble = inner.isTrouble || (inner.layout !== undefined && outer.isTrouble)
    // The format loses its `keys`, since `--key` and `--time` may name the wrapper's fields.
    return { ...clues, stamp, format: { name: inner.format.name }, isTrouble, isEnd: inner.isEnd ?? true }
  }

  #read({ prefix, values }: PrefixedRecord, format: Format, depth: number): Parsed {
    if (isCaddyMessage(values)) return undefined
    const own = cluesFrom(this.#finder.fieldsOf(values), format, this.#times, unitOfDuration(values))
    if (own.message !== undefined || prefix.trim() === '') return this.#dated(this.unwrap(own, depth), prefix)
    // A logger that prints text puts its message before the fields.
    const grade = own.target === undefined ? Grade.Mention : own.isEnd ? Grade.Access : Grade.Route
    const clues = {
      ...own,
      grade,
      isTrouble: own.isTrouble || tellsOfTrouble(prefix),
      message: prefix.replace(/\d+/g, ''),
    }
    return this.#dated(this.unwrap(clues, depth, prefix), prefix)
  }

  #dated(parsed: Parsed, prefix: string): Parsed {
    if (typeof parsed !== 'object' || parsed.stamp !== undefined || this.#wanted.time !== undefined) return parsed
    return { ...parsed, stamp: timeIn(prefix, this.#times) }
  }
}

/** Caddy logs a failed request twice, with the same fields. */
function isCaddyMessage({ logger }: NamedValues): boolean {
  return typeof logger === 'string' && logger.startsWith('http.') && !logger.startsWith('http.log.access')
}

/** Traefik's `Duration` is in nanoseconds and Caddy's `duration` in seconds. Anyone else's is unknown. */
function unitOfDuration(values: NamedValues): number {
  return 'StartUTC' in values ? 1e-6 : 'ts' in values && isObject(values.request) ? 1000 : 0
}
