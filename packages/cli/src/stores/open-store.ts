import { setTimeout as delay } from 'node:timers/promises'
import { SpillwayError, type Store } from '@spillway/core'
import { Mistake } from '../mistake.js'
import { without } from '../terminal/passwords.js'
import type { Connect, StoreNames } from './store-kind.js'
import type { StoreUrl } from './store-url.js'

/** For connecting, and then for each call. */
const TIMEOUT_MS = 3000

/** By the URL's scheme. Each is loaded only when it is used. */
const KINDS: Readonly<Record<string, () => { connect: Connect }>> = {
  'redis:': () => require('./redis.js'),
  'rediss:': () => require('./redis.js'),
  'postgres:': () => require('./postgres.js'),
  'postgresql:': () => require('./postgres.js'),
  'sqlite:': () => require('./sqlite.js'),
}

export async function openStore(url: StoreUrl, names: StoreNames): Promise<Store> {
  const kind = KINDS[url.parsed.protocol]
  if (kind === undefined) {
    const schemes = Object.keys(KINDS).map((scheme) => (scheme === 'sqlite:' ? scheme : `${scheme}//`))
    throw new Mistake(`The store's URL must start with ${schemes.join(' or ')}.`)
  }
  try {
    return await Promise.race([kind().connect(url, { ...names, timeoutMs: TIMEOUT_MS }), timeout()])
  } catch (error) {
    throw error instanceof Mistake || error instanceof SpillwayError ? error : storeFailure(url, error)
  }
}

export function storeFailure({ label, password, parsed }: StoreUrl, cause: unknown): Mistake {
  // A server may repeat a command that it does not know, with the password in it.
  const reason = without([password, parsed.password], reasonOf(cause)).replace(/\.?\s*$/, '')
  const refused = /WRONGPASS|NOAUTH|password|authentication/i.test(reason)
  const what = refused ? 'did not accept the user and password' : 'is down or cannot be used'
  return new Mistake(`The store at ${label} ${what}: ${reason}.`)
}

function reasonOf(cause: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (cause instanceof AggregateError) return reasonOf(cause.errors[0])
  return cause instanceof Error ? cause.message : String(cause)
}

async function timeout(): Promise<never> {
  await delay(TIMEOUT_MS)
  throw new Error(`no answer in ${TIMEOUT_MS / 1000} seconds`)
}
