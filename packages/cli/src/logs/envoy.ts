import { type Format, Grade, type LineParser, REQUEST_LINE, type Wanted } from './format.js'
import { present } from './text.js'
import { TimeParser } from './times.js'

const ENVOY: Format = { name: "Envoy's text", keys: ['address', 'forwarded'] }
/** Istio adds the reasons after the response's flags, and the peer's address after the upstream's. */
const LINE =
  /\[([\d:.T-]{19,30}Z)\] "([^"]*)" \d+ \S+ (?:(?:\S+ \S+ )?"[^"]*" )?\d+ \d+ \d+ \S+ "([^"]*)" ".*?" "[^"]*" "[^"]*" "[^"]*"(?: \S+ \S+ \S+ (\S+))?/

/** Envoy's and Istio's default line. Its stamp is the start. Envoy's own has no client but X-Forwarded-For. */
export function envoyParser(wanted: Wanted): LineParser {
  const times = new TimeParser()
  return (line) => {
    const match = line.includes('Z] "') ? LINE.exec(line) : null
    const request = match && REQUEST_LINE.exec(match[2])
    if (!request) return undefined
    const forwarded = present(match[3])
    return {
      format: ENVOY,
      grade: Grade.Access,
      stamp: times.parse(match[1]),
      elapsed: 0,
      address: forwarded ?? present(match[4]),
      key: wanted.key === 'forwarded' ? forwarded : undefined,
      method: request[1],
      target: request[2],
    }
  }
}
