import { type Format, Grade, type LineParser, REQUEST_LINE } from './format.js'
import { TimeParser } from './times.js'

const HAPROXY: Format = { name: 'an HAProxy log', keys: ['address'] }
/** The client, the start, and the request. Captured headers stand before the request, with any quote escaped. */
const HTTP_LOG = /(?:^|\s)(\S+):\d+ \[([^[\]]{20,30})\] \S+ \S+ (?:[-+]?\d+\/){4}[-+]?\d+ -?\d+ [^"]*"([^"]*)/

/** HAProxy's `option httplog`. */
export function haproxyParser(): LineParser {
  const times = new TimeParser()
  return (line) => {
    const match = HTTP_LOG.exec(line)
    const request = match && REQUEST_LINE.exec(match[3])
    const stamp = request ? times.parse(match[2]) : undefined
    if (!request || stamp === undefined) return undefined
    return {
      format: HAPROXY,
      grade: Grade.Access,
      stamp,
      elapsed: 0,
      address: match[1],
      key: undefined,
      method: request[1],
      target: request[2],
    }
  }
}
