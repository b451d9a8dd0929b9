import { unescape as percentDecoded } from 'node:querystring'
import { Mistake } from '../mistake.js'

export interface StoreUrl {
  /** It holds the password, so it is never printed. */
  readonly parsed: URL
  readonly username: string
  readonly password: string
  /** The scheme, the host and the port: safe to print. */
  readonly label: string
  /** For `sqlite:PATH`, which is no URL: a path may hold any character. */
  readonly path?: string
}

const EXAMPLES = 'redis://user:password@host:6379, postgres://user:password@host:5432/database or sqlite:limits.db'
/** PostgreSQL's URLs may leave the host to `?host=` or PGHOST, as those for a socket do. */
const POSTGRES_WITHOUT_HOST = /^(postgres(?:ql)?:\/\/(?:[^/?#]*@)?)(?=[/?]|$)/i

/** No message quotes the text, since any part of a mistyped URL may be the password. */
export function readStoreUrl(text = ''): StoreUrl {
  // Some readers of .env files keep the quotes.
  const written = text.trim().replace(/^(["'])(.*)\1$/, '$2')
  if (written === '') throw new Mistake(`Name the store with --store or SPILLWAY_STORE, such as ${EXAMPLES}.`)
  const path = /^sqlite:(?:\/\/)?(.*)/is.exec(written)?.[1].trim()
  if (path !== undefined)
    return { parsed: new URL('sqlite:'), username: '', password: '', label: `sqlite:${path}`, path }
  const whole = written.replace(POSTGRES_WITHOUT_HOST, (start) => start + defaultPostgresHost())
  const parsed = URL.canParse(whole) ? new URL(whole) : undefined
  // After a bare / ? or # in a password, its start would pass for the host and the port.
  if (!parsed?.host || `${parsed.pathname}${parsed.search}${parsed.hash}`.includes('@')) {
    throw new Mistake(
      `The store's URL cannot be read. Write it like ${EXAMPLES}. In a password, write / ? # @ as %2F %3F %23 %40.`,
    )
  }
  return {
    parsed,
    username: percentDecoded(parsed.username) || (parsed.searchParams.get('username') ?? ''),
    password: percentDecoded(parsed.password) || (parsed.searchParams.get('password') ?? ''),
    label: `${parsed.protocol}//${hostOf(parsed)}`,
  }
}

function hostOf({ protocol, searchParams, host }: URL): string {
  return (protocol.startsWith('postgres') && searchParams.get('host')) || host
}

function defaultPostgresHost(): string {
  return encodeURIComponent(process.env.PGHOST || 'localhost')
}
