import type { Request, RequestHandler } from 'express'
import { type Account, findByApiKey } from './accounts.js'

const accounts = new WeakMap<Request, Account>()

/** Spillway only chooses a limit. Refusing an unknown API key is the app's job. */
export const authenticate: RequestHandler = async (req, res, next) => {
  const account = await findByApiKey(req.get('X-API-Key') ?? '')
  if (!account) return void res.status(401).json({ error: 'Send a valid API key in X-API-Key.' })
  accounts.set(req, account)
  next()
}

export function accountOf(req: Request): Account {
  const account = accounts.get(req)
  if (!account) throw new Error(`${req.path} must be mounted behind authenticate.`)
  return account
}

/** Options for `rateLimit`. The key is the account, so a second API key brings no second allowance. */
export const byAccount = {
  key: (req: Request): string => accountOf(req).id,
  plan: (req: Request): string => accountOf(req).plan,
}
