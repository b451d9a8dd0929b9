import type { Request, RequestHandler } from 'express'
import { type ApiKey, findApiKey, type Organisation } from './accounts.js'

const apiKeys = new WeakMap<Request, ApiKey>()

/** Spillway only chooses a limit. Refusing an unknown API key is the app's job. */
export const authenticate: RequestHandler = async (req, res, next) => {
  const apiKey = await findApiKey(req.get('X-API-Key') ?? '')
  if (!apiKey) return void res.status(401).json({ error: 'Send a valid API key in X-API-Key.' })
  apiKeys.set(req, apiKey)
  next()
}

export function apiKeyOf(req: Request): ApiKey {
  const apiKey = apiKeys.get(req)
  if (!apiKey) throw new Error(`${req.path} must be mounted behind authenticate.`)
  return apiKey
}

export const orgOf = (req: Request): Organisation => apiKeyOf(req).org
