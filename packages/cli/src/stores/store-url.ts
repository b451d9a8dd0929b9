import { unescape as percentDecoded } from 'node:querystring'
import { Mistake } from '../mistake.js'

export interface StoreUrl {
  /** It holds the password, so it is never printed. */
  readonly parsed: URL
  readonly username: string
  readonly password: string
  /** The scheme, the host and the port: safe to print. */
  readonly label: string
}

const EXAMPLE = 'redis://user:password@host:6379'

/** No message quotes the text, since any part of a mistyped URL may be the password. */
export function readStoreUrl(text = ''): StoreUrl {
  // Some readers of .env files keep the quotes.
  const written = text.trim().replace(/^(["'])(.*)\1$/, '$2')
  if (written === '') throw new Mistake(`Name the store with --store or SPILLWAY_STORE, such as ${EXAMPLE}.`)
  const parsed = URL.canParse(written) ? new URL(written) : undefined
  // After a bare / ? or # in a password, its start would pass for the host and the port.
  if (!parsed?.host || `${parsed.pathname}${parsed.search}${parsed.hash}`.includes('@')) {
    throw new Mistake(
      `The store's URL cannot be read. Write it like ${EXAMPLE}. In a password, write / ? # @ as %2F %3F %23 %40.`,
    )
  }
  return {
    parsed,
    username: percentDecoded(parsed.username) || (parsed.searchParams.get('username') ?? ''),
    password: percentDecoded(parsed.password) || (parsed.searchParams.get('password') ?? ''),
    label: `${parsed.protocol}//${parsed.host}`,
  }
}
