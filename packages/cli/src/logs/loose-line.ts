import { holdsAddresses } from './addresses.js'
import { type Clues, type Format, Grade, METHODS } from './format.js'
import { tellsOfTrouble } from './text.js'
import { type TimeParser, timeIn } from './times.js'

const LOOSE: Format = { name: 'a line of text', keys: ['address'] }
/** Nginx Proxy Manager has the scheme and the host between the method and the path. */
const REQUEST = new RegExp(
  String.raw`(?<![\w./-])(${METHODS})[\s\]},:|-]+(?:https? \S+ ")?((?:/|https?://)[^\s",|]*)"?`,
)
const STATUS = /(?:^|[\s=[(|]|(?<!\d:\d\d)[:,])([1-5]\d\d)(?![^\s,\])|]| ?ms\b)/
const DURATION = /(?:^|[\s=:[(+|])(\d{1,7}(?:\.\d+)?) ?ms\b/
/** As in `GET /users returned 200`. */
const SENTENCE = /^ [a-z]+ /
const QUOTED = /"((?:[^"\\]|\\.)*)"/g
const LABEL = /^(?:client|from|ip|remote|addr|address)(?:[_-]?(?:ip|addr|address))?:?$/i

/** Finds a request in a line of no known format, by how each value looks: S3's, or what an app prints by hand. */
export function looseLine(line: string, times: TimeParser): Clues | undefined {
  const request = REQUEST.exec(line)
  if (!request) return undefined
  const before = line.slice(0, request.index).replace(/"$/, '')
  // A client chooses what is in quotes, such as its agent.
  const after = line
    .slice(request.index + request[0].length)
    .replace(/^ HTTP\/[\d.]+"?/, '')
    .replace(QUOTED, ' ')
  const status = (STATUS.exec(after) ?? STATUS.exec(before.slice(-20)))?.[1]
  const isTrouble = tellsOfTrouble(before)
  if (isTrouble && status === undefined) return undefined
  const duration = DURATION.exec(after)?.[1]
  const address = clientAmong(wordsOf(`${before} ${after}`))
  return {
    format: LOOSE,
    grade: status === undefined ? Grade.Route : Grade.Loose,
    stamp: timeIn(before, times) ?? timeIn(after, times),
    elapsed: Number(duration ?? 0),
    address,
    key: undefined,
    method: request[1],
    target: request[2],
    shape: `r${status ? 's' : ''}${duration ? 'd' : ''}`,
    layout: `${address && before.includes(address) ? 'client' : 'route'} first${SENTENCE.test(after) ? ', in words' : ''}`,
    status,
    isTrouble,
    isEnd: status !== undefined,
  }
}

function wordsOf(text: string): string[] {
  return text.split(/[\s[\](){}=,;|"']+/).flatMap((word) => word.split(/(?<=^[a-z_-]*(?:ip|client|from):)(?=.)/i))
}

/** The only address, or else the first that has a label such as `client`. */
function clientAmong(words: readonly string[]): string | undefined {
  const places = [...words.keys()].filter((index) => holdsAddresses(words[index]))
  if (new Set(places.map((index) => words[index])).size === 1) return words[places[0]]
  return words[places.find((index) => LABEL.test(words[index - 1] ?? '')) ?? -1]
}
