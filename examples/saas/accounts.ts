// Stands in for your database. These credentials are public: replace this file before you deploy.
import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto'
import { promisify } from 'node:util'

export type PlanName = 'trial' | 'free' | 'pro'

export interface Account {
  id: string
  plan: PlanName
}

const ACCOUNTS: Account[] = [
  { id: 'trial-account', plan: 'trial' },
  { id: 'free-account', plan: 'free' },
  { id: 'pro-account', plan: 'pro' },
]

const digest = (apiKey: string): string => createHash('sha256').update(apiKey).digest('hex')
const byKeyDigest = new Map(ACCOUNTS.map((account) => [digest(`${account.plan}-demo-key`), account]))

const salt = randomBytes(16)
const hash = (password: string): Promise<Buffer> =>
  promisify<string, Buffer, number, Buffer>(scrypt)(password, salt, 32)
const passwordHash = await hash('demo-password')

export async function findByApiKey(apiKey: string): Promise<Account | undefined> {
  return byKeyDigest.get(digest(apiKey))
}

/** Hashes even for an unknown name, so that the time taken doesn't tell which names exist. */
export async function checkPassword(name: string, password: string): Promise<boolean> {
  return timingSafeEqual(await hash(password), passwordHash) && ACCOUNTS.some(({ id }) => id === name)
}
