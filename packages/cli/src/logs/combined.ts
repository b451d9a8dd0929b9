import { holdsAddresses, isAddress } from './addresses.js'
import { type Format, Grade, type LineParser, REQUEST_LINE, UNANSWERED, type Wanted } from './format.js'
import { present } from './text.js'
import { TimeParser } from './times.js'

const IN_QUOTES = String.raw`[^"\\]*(?:\\.[^"\\]*)*`
/** The stamp, the request, a missing status, and whatever the site added after the status, size, referrer and agent. */
const FROM_STAMP = new RegExp(
  String.raw`\s\[([^[\]]{10,60})\]\s+"(${IN_QUOTES})"(?:\s+(?:(-)|\S+)\s+\S+(?:\s+"${IN_QUOTES}"\s+"${IN_QUOTES}")?(.*))?`,
)
/** nginx's `$msec`. */
const END = /[\s="](\d{10}\.\d{3})(?![\d.])/
/** nginx's `$request_time`, or morgan's `:response-time`. Apache's and Traefik's whole numbers go with a start stamp. */
const DURATION = /\s(?:rt=|request_time=)?"?(\d{1,7}\.\d{3})(\s?ms)?(?![^\s"])/
/** morgan's `:date[iso]`, which nginx cannot write. */
const MORGAN_STAMP = /\.\d{3}Z$/
/** Nearly every line starts so, and needs no search. */
const PLAIN_HEAD = /^([^\s,"]+) - (\S+)$/
const LONGEST_EXTRAS = 2000
const COMBINED: Format = { name: 'a common or combined log', keys: ['address', 'user', 'forwarded'] }

/** Common and combined logs: nginx, Apache, morgan and Traefik. */
export function combinedParser(wanted: Wanted): LineParser {
  const times = new TimeParser()
  return (line) => {
    const match = FROM_STAMP.exec(line)
    if (!match) return undefined
    const request = REQUEST_LINE.exec(match[2])
    const who = request && clientAndUser(line.slice(0, match.index))
    const stamp = who ? times.parse(match[1]) : undefined
    if (!request || !who || stamp === undefined) return undefined

    const extras = match[4]?.slice(0, LONGEST_EXTRAS) ?? ''
    const end = extras ? END.exec(extras) : null
    const duration = extras ? DURATION.exec(extras) : null
    let key: string | undefined
    if (wanted.key === 'user') key = present(who.user === '""' ? '' : who.user)
    if (wanted.key === 'forwarded') key = forwardedIn(extras) ?? forwardedIn(who.before) ?? who.list
    return {
      format: COMBINED,
      grade: Grade.Access,
      stamp: end ? +end[1] * 1000 : stamp,
      elapsed: duration ? +duration[1] * (duration[2] || MORGAN_STAMP.test(match[1]) ? 1 : 1000) : 0,
      address: who.list ?? present(who.client),
      key,
      method: request[1],
      target: request[2],
      shape: match[3] && UNANSWERED,
    }
  }
}

/** Reads `client ident user` from the right, so that any prefix is passed over: syslog's, Docker's or a virtual host. */
function clientAndUser(head: string): { client: string; user: string; before: string; list?: string } | undefined {
  const plain = PLAIN_HEAD.exec(head)
  if (plain) return { client: plain[1], user: plain[2], before: '', list: undefined }
  const words = head.trim().split(/\s+/)
  let ident = words.length - 2
  if (ident < 1) return undefined
  if (words[ident] !== '-' && !isAddress(words[ident - 1])) {
    // A user's name may hold spaces. With no dash and no address, the words are another format's prefix.
    ident = words.lastIndexOf('-', ident)
    if (ident < 1) return undefined
  }
  let start = ident - 1
  while (start > 0 && words[start - 1].endsWith(',')) start--
  const client = words[ident - 1].replaceAll('"', '')
  const user = ident === words.length - 2 ? words[ident + 1] : words.slice(ident + 1).join(' ')
  if (user !== '-' && !isAddress(client) && user.split(' ').some(isAddress)) return undefined
  const isList = start < ident - 1 || client.includes(',')
  const list = isList ? words.slice(start, ident).join(' ').replaceAll('"', '') : undefined
  return { client, user, before: start > 0 ? words.slice(0, start).join(' ') : '', list }
}

/** The first quoted field that ends in an address. */
function forwardedIn(text: string): string | undefined {
  return text.split('"').find((part, index) => index % 2 === 1 && holdsAddresses(part.slice(part.lastIndexOf(',') + 1)))
}
