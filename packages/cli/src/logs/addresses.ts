import { stripVTControlCharacters } from 'node:util'
import { checkSubnet, compileAllowList, toAddressKey } from '@spillway/core/internal'

/** As `rateLimit` has it by default. */
const IPV6_SUBNET = checkSubnet()
const LONGEST_ENTRY = 256
/** IIS writes a space as `+`, and CloudFront as `%20`. */
const ENCODED_SPACE = /\+|%(?:25)?20|\\x20/g
const COMMA = /,|%2C/i
const ADDRESS_CHARACTERS = /^[\da-f.:,%+\s[\]]{3,1000}$/i
/** What `grep` puts before a line: the file's name, the line's number, or both. */
const GREP_PREFIX = /^(?:(?![\d.]+:)(?![\da-f]{1,4}:)[^:]+:)?(?:\d+:(?=\d+\.|::|[23f][\da-f]{3}:))?/i
const LOG_NAME = /^[^:]*[._]log[^:]*:(?:\d+:)?(?=.)/
/** A prefix with no space after it, such as `[info]`, or an opening quote. */
const JOINED_PREFIX = /^.*[\]|>'`](?=.)/
/** Private, shared, link-local and loopback ranges. The key of `::1` is its subnet, `::/56`. */
const isPrivate = compileAllowList([
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::/127',
  'fc00::/7',
  'fe80::/10',
])

export function entriesOf(list: string): string[] {
  return list.split(COMMA).filter((entry) => entry.trim() !== '')
}

/** The client in an address or a forwarded list. Each of `hops` proxies has added one entry at the list's end. */
export function clientIn(list: string, hops = 1): string {
  const entries = entriesOf(list)
  const entry = (entries.at(-hops) ?? entries[0] ?? list).trim()
  if (entry.length > LONGEST_ENTRY) return entry
  // Colour codes and padding come with logs that were copied from a terminal or exported.
  const plain = stripVTControlCharacters(entry).replace(/\p{C}/gu, '').replace(ENCODED_SPACE, '')
  const forwardedFor = /\bfor="?([^;"]+)/i.exec(plain)?.[1]
  const readings = [forwardedFor ?? plain.replace(JOINED_PREFIX, ''), plain].flatMap((text) => [
    text.replace(GREP_PREFIX, ''),
    text,
  ])
  return readings.find(isAddress) ?? entry.replace(LOG_NAME, '')
}

/** The key that `rateLimit` gives an address. Undefined for any other text, such as a host name. */
export function keyOfAddress(text: string): string | undefined {
  return toAddressKey(text, IPV6_SUBNET)
}

export function isPrivateKey(key: string): boolean {
  return key.startsWith('ip:') && isPrivate(key.replace(/^ip:|\/\d+$/g, ''))
}

export function isAddress(text: string): boolean {
  return keyOfAddress(text) !== undefined
}

/** Whether a field's value is an address, with or without a port, or a list of them. */
export function holdsAddresses(text: string): boolean {
  return ADDRESS_CHARACTERS.test(text) && /[.:]/.test(text) && (isAddress(text) || isAddress(clientIn(text)))
}
