import type { LineParser, Wanted } from './format.js'
import { FieldFinder, isObject, type JsonObject } from './json-fields.js'
import { requestFrom, whatIsMissing } from './named-fields.js'
import { quoted } from './text.js'
import { TimeParser } from './times.js'

const VAGUE_ADDRESS = /^(?:address|addr|remote|client|key)$/

/** JSON lines: nginx, pino-http, Fastify, Caddy, Traefik, Cloudflare, and any other with known or given names. */
export function jsonParser(wanted: Wanted): LineParser {
  const times = new TimeParser()
  const finder = new FieldFinder(wanted)
  let requestsHaveRoutes = false
  return (line) => {
    const record = objectIn(line)
    if (!record) return undefined
    if (isFastifyEnd(record)) return 'ignored'
    if (isAboutARequest(record)) return undefined
    // Traefik's `Duration` is in nanoseconds and Caddy's `duration` in seconds. Anyone else's is unknown.
    const bareUnit = 'StartUTC' in record ? 1e-6 : 'ts' in record && isObject(record.request) ? 1000 : 0
    const fields = finder.fieldsOf(record)
    const hasRoute = (fields.method ?? fields.target ?? fields.request) !== undefined
    if (!hasRoute && 'level' in record) {
      // A logger's other messages have a time too, and may name an address, such as the one that the server listens on.
      if (requestsHaveRoutes || VAGUE_ADDRESS.test(fields.address?.meaning.name ?? '')) return undefined
    }
    const request = requestFrom(fields, times, bareUnit)
    if (request && hasRoute) requestsHaveRoutes = true
    return request
  }
}

/** Why a line of JSON gave no request. Undefined if it is no JSON. */
export function explainJson(line: string, wanted: Wanted): string | undefined {
  const record = objectIn(line)
  if (!record) return undefined
  const fields = new FieldFinder(wanted).fieldsOf(record)
  const missing = whatIsMissing(fields, wanted, 'field', Object.keys(record))
  const time = (fields.time ?? fields.date)?.value ?? ''
  return missing ?? (new TimeParser().parse(time) === undefined ? `has ${quoted(time)} for its time.` : undefined)
}

/** Any prefix, such as syslog's or Docker's, ends at the first brace. */
function objectIn(line: string): JsonObject | undefined {
  const start = line.indexOf('{')
  const end = line.lastIndexOf('}')
  if (start < 0 || end < start) return undefined
  try {
    return JSON.parse(line.slice(start, end + 1))
  } catch {
    return undefined
  }
}

/** Fastify's first line has all that a replay needs. */
function isFastifyEnd(record: JsonObject): boolean {
  return record.req === undefined && isObject(record.res) && 'responseTime' in record && 'reqId' in record
}

/** Errors and the app's own messages repeat the request that they belong to, and must not count it again. */
function isAboutARequest(record: JsonObject): boolean {
  const { req, logger } = record
  if (typeof logger === 'string' && logger.startsWith('http.')) return !logger.startsWith('http.log.access')
  if (!('reqId' in record && 'pid' in record) && !(isObject(req) && ('id' in req || 'reqId' in record))) return false
  const starts = (record.msg ?? record.message) === 'incoming request'
  return !starts && !('responseTime' in record) && !('res' in record && !('err' in record))
}
