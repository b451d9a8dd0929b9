import { createHash, timingSafeEqual } from 'node:crypto'
import { isIP } from 'node:net'
import { addressKey, SpillwayError } from '@spillway/core'
import express, { type RequestHandler, type Router } from 'express'
import type { Limits } from '../limits.js'
import { loginKey } from './login.js'

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Compares digests, which are of one length, so that the time taken tells nothing of the token. */
function requireToken(token: string): RequestHandler {
  const expected = digest(`Bearer ${token}`)
  return (req, res, next) => {
    if (timingSafeEqual(digest(req.get('Authorization') ?? ''), expected)) next()
    else res.status(401).set('WWW-Authenticate', 'Bearer').json({ error: 'Send the admin token.' })
  }
}

/** The key under which a limit counts a client, or nothing if it could count no such client. */
function keyOf(limit: string, client: string): string | undefined {
  if (limit === 'address') return isIP(client) ? addressKey(client) : undefined
  return limit === 'login' ? loginKey(client) : client
}

export function adminRoute(limits: Limits, token: string): Router {
  const limiters = new Map(Object.entries(limits))
  const router = express.Router().use(requireToken(token))

  return router.delete('/usage/:limit/:client', async (req, res) => {
    const limiter = limiters.get(req.params.limit)
    const key = keyOf(req.params.limit, req.params.client)
    if (!limiter || !key) return void res.status(404).json({ error: 'No such limit or client.' })
    try {
      await limiter.reset(key)
    } catch (error) {
      if (!(error instanceof SpillwayError && error.code === 'SPILLWAY_STORE_DOWN')) throw error
      return void res.status(503).json({ error: 'Redis is down. Try again.' })
    }
    console.log(JSON.stringify({ type: 'reset', limiter: req.params.limit, key }))
    res.sendStatus(204)
  })
}
