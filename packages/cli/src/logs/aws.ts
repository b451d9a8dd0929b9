import { type Format, Grade, type LineParser, REQUEST_LINE } from './format.js'
import { TimeParser } from './times.js'

const AWS: Format = { name: "an AWS load balancer's log", keys: ['address'] }
const STAMP = String.raw`\d{4}-\d\d-\d\dT[\d:.]+Z`
/** An Application Load Balancer's line starts with a type, and a Classic one's with the time. */
const LINE = new RegExp(
  String.raw`(?:^|[\s:])(?:(https?|h2|grpcs|wss?) )?(${STAMP}) \S+ (\S+):\d+ \S+ (\S+) (\S+) (\S+) \S+ \S+ \d+ \d+ "([^"]*)"(.*)`,
)
/** `request_creation_time`, between the rule's priority and the actions. */
const CREATED = new RegExp(String.raw`" (?:-?\d+|-) (${STAMP}) "`)

/** AWS Application and Classic Load Balancers. */
export function awsParser(): LineParser {
  const times = new TimeParser()
  return (line) => {
    const match = LINE.exec(line)
    if (!match) return undefined
    const [, type, time, address, receiving, waiting, sending, requestLine, rest] = match
    const request = REQUEST_LINE.exec(requestLine)
    const created = CREATED.exec(rest)?.[1]
    const stamp = times.parse(created ?? time)
    if (!request || stamp === undefined) return undefined
    // A Classic Load Balancer stamps the start. A step that did not happen takes -1 seconds.
    const steps = type && !created ? [receiving, waiting, sending] : []
    const elapsed = steps.reduce((sum, seconds) => sum + (+seconds > 0 ? +seconds * 1000 : 0), 0)
    return {
      format: AWS,
      grade: Grade.Access,
      stamp,
      elapsed,
      address,
      key: undefined,
      method: request[1],
      target: request[2],
    }
  }
}
