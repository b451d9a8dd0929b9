import { randomBytes } from 'node:crypto'
import { isIP } from 'node:net'

export interface Endpoint {
  host: string
  port: number
}

export interface Settings {
  api: Endpoint
  internal: Endpoint
  redisUrl: string | undefined
  trustedProxies: string[]
  adminToken: string
  adminTokenIsGenerated: boolean
}

const LOOPBACK = '127.0.0.1'
const MIN_TOKEN_LENGTH = 32

/** Throws on a bad value, so that a mistake stops the start. An empty variable counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  return {
    api: { host: env.HOST || LOOPBACK, port: readPort('PORT', env.PORT || '3000') },
    internal: { host: env.INTERNAL_HOST || LOOPBACK, port: readPort('INTERNAL_PORT', env.INTERNAL_PORT || '9464') },
    redisUrl: env.REDIS_URL || undefined,
    trustedProxies: env.TRUSTED_PROXIES ? env.TRUSTED_PROXIES.split(',').map(readProxy) : [],
    adminToken: readAdminToken(env),
    adminTokenIsGenerated: !env.ADMIN_TOKEN,
  }
}

function readPort(name: string, text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new Error(`${name} must be from 0 to 65535, not "${text}".`)
  return Number(text)
}

/** Addresses only: "true" or a count of proxies would not check who connected. Express checks the prefix length. */
function readProxy(text: string): string {
  const range = text.trim()
  if (!isIP(range.split('/')[0])) throw new Error(`TRUSTED_PROXIES must list addresses or CIDR ranges, not "${range}".`)
  return range
}

function readAdminToken({ ADMIN_TOKEN = '', NODE_ENV }: NodeJS.ProcessEnv): string {
  if (ADMIN_TOKEN.length >= MIN_TOKEN_LENGTH) return ADMIN_TOKEN
  if (ADMIN_TOKEN === '' && NODE_ENV !== 'production') return randomBytes(MIN_TOKEN_LENGTH).toString('base64url')
  throw new Error(`ADMIN_TOKEN must have ${MIN_TOKEN_LENGTH} characters or more. Make one: openssl rand -hex 32`)
}
