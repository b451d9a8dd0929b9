// From what an operator types to a limiter's key, and back.
import { addressKey } from '@spillway/core'
import { Option } from 'commander'
import { Mistake } from '../mistake.js'
import { codesOf, cut, shown } from '../terminal/escape.js'

const ESCAPE = /\\u([\da-f]{4})/gi
/** What would be taken for an escape or a flag, be trimmed, or end the shell's quotes. */
const MISREAD = /\\(?=u[\da-f]{4})|^[-\s]|\s$|'/gi
const NEEDS_NO_QUOTES = /^[\p{L}\p{N}_.:@/+,-]+$/u
/** How the library and `cut` end a key of more than 256 characters. */
const CUT_SHORT = /^(?:.{233}…[\w-]{22}|.{256}…)$/s
const ADDRESS = /^(?:ip:)?(.*?)(?:\/(\d{1,3}))?$/is

export function literalFlag(): Option {
  return new Option('--literal', 'take the key exactly as typed, even if it is an address')
}

/** The key that the middleware uses for an address, an account's id or the value of a `key` callback. */
export function keyOf(typed: string, ipv6Subnet: number): string {
  const text = typed.trim()
  if (text === '') throw new Mistake('The key is empty. If you mean that, add --literal.')
  const unescaped = text.replace(ESCAPE, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
  if (CUT_SHORT.test(unescaped)) throw new Mistake('This key was cut short when it was printed. Give the whole key.')
  if (unescaped !== text) return unescaped
  // The middleware keeps the service's own keys apart from those of addresses with a backslash.
  return keyOfAddress(text, ipv6Subnet) ?? (/^ip:(?!unknown$)/.test(text) ? `\\${text}` : text)
}

function keyOfAddress(text: string, ipv6Subnet: number): string | undefined {
  const [, address, bits] = ADDRESS.exec(text) ?? []
  const key = attempt(() => addressKey(address, ipv6Subnet))
  if (key === undefined || bits === undefined) return key
  const keyBits = key.split('/')[1] ?? '32'
  if (bits === keyBits) return key
  throw new Mistake(`This limiter counts such addresses by /${keyBits}, so ${text} is not one key. Give one address.`)
}

/** The key as words for a shell, which name that key again and are safe to paste whatever a client put in it. */
export function pasteable(key: string, ipv6Subnet: number): string {
  const short = cut(key)
  const text = Array.from(short.replace(MISREAD, codesOf), shown).join('')
  const word = NEEDS_NO_QUOTES.test(text) ? text : `'${text}'`
  if (CUT_SHORT.test(short)) return word
  return attempt(() => keyOf(text, ipv6Subnet)) === key ? word : `${word} --literal`
}

function attempt(read: () => string): string | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
