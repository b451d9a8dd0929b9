// Stands in for your database. These credentials are public: replace this file before you deploy.
import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto'
import { promisify } from 'node:util'

export type PlanName = 'trial' | 'free' | 'pro'

export interface Organisation {
  id: string
  plan: PlanName
  /** Quotas renew each month on this day, at this time of day in `timeZone`. */
  subscribedAt: string
  timeZone: string
}

export interface ApiKey {
  id: string
  org: Organisation
}

const ORGANISATIONS: Organisation[] = [
  { id: 'trial-org', plan: 'trial', subscribedAt: '2025-03-15T00:00:00+05:30', timeZone: 'Asia/Kolkata' },
  { id: 'free-org', plan: 'free', subscribedAt: '2025-06-01T00:00:00Z', timeZone: 'UTC' },
  { id: 'pro-org', plan: 'pro', subscribedAt: '2025-01-31T09:00:00-05:00', timeZone: 'America/New_York' },
]

const digest = (secret: string): string => createHash('sha256').update(secret).digest('hex')
const apiKeys = new Map<string, ApiKey>()
for (const org of ORGANISATIONS) {
  apiKeys.set(digest(`${org.plan}-demo-key`), { id: `${org.id}/1`, org })
  apiKeys.set(digest(`${org.plan}-demo-key-2`), { id: `${org.id}/2`, org })
}

const salt = randomBytes(16)
const hash = (password: string): Promise<Buffer> =>
  promisify<string, Buffer, number, Buffer>(scrypt)(password, salt, 32)
const passwordHash = await hash('demo-password')

export async function findApiKey(secret: string): Promise<ApiKey | undefined> {
  return apiKeys.get(digest(secret))
}

export async function findOrganisation(id: string): Promise<Organisation | undefined> {
  return ORGANISATIONS.find((org) => org.id === id)
}

/** Hashes even for an unknown name, so that the time taken doesn't tell which names exist. */
export async function checkPassword(name: string, password: string): Promise<boolean> {
  return timingSafeEqual(await hash(password), passwordHash) && name === 'owner'
}
