import { createHash, timingSafeEqual } from 'node:crypto'
import { isIP } from 'node:net'
import { addressKey, SpillwayError } from '@spillway/core'
import express, { type ErrorRequestHandler, type RequestHandler, type Router } from 'express'
import { findOrganisation } from '../accounts.js'
import type { Limits } from '../limits.js'
import { quotaOf } from '../plans.js'
import { nameKey, pairKey } from './login.js'

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Compares digests, which are of one length, so that the time taken tells nothing of the token. */
function requireToken(token: string): RequestHandler {
  const expected = digest(`Bearer ${token}`)
  return (req, res, next) => {
    if (timingSafeEqual(digest(req.get('Authorization') ?? ''), expected)) next()
    else res.status(401).set('WWW-Authenticate', 'Bearer').json({ error: 'Send the admin token.' })
  }
}

const logAndConfirm: RequestHandler = (req, res) => {
  console.log(JSON.stringify({ type: 'admin', method: req.method, path: req.path, body: req.body }))
  res.sendStatus(204)
}

const answerOutage: ErrorRequestHandler = (error, _req, res, next) => {
  if (!(error instanceof SpillwayError && error.code === 'SPILLWAY_STORE_DOWN')) return next(error)
  res.status(503).json({ error: 'Redis is down. Try again.' })
}

export function adminRoute(limits: Limits, token: string): Router {
  const router = express.Router().use(requireToken(token), express.json())

  router.param('org', async (_req, res, next, id) => {
    res.locals.org = await findOrganisation(id)
    if (res.locals.org) next()
    else res.status(404).json({ error: 'No such organisation.' })
  })

  const suspend: RequestHandler = async (_req, res, next) => {
    await limits.requests.block(res.locals.org.id, '1d')
    next()
  }

  // Unlike `reset`, `unblock` keeps what the organisation has used of its quota.
  const resume: RequestHandler = async (_req, res, next) => {
    await limits.requests.unblock(res.locals.org.id)
    next()
  }

  const grant: RequestHandler = async (req, res, next) => {
    const tokens = req.body?.tokens
    if (!Number.isInteger(tokens) || tokens < 1 || tokens > 1e9) {
      return void res.status(400).json({ error: 'Send JSON with a whole number from 1 to a billion in "tokens".' })
    }
    await limits.tokens.grant(res.locals.org.id, tokens, { plan: quotaOf(res.locals.org, 'tokens') })
    next()
  }

  // `reset`, because after `unblock` the failed logins would still fill their windows.
  const forgive: RequestHandler<{ address: string; name: string }> = async (req, res, next) => {
    const { address, name } = req.params
    if (!isIP(address)) return void res.status(404).json({ error: 'No such address.' })
    await Promise.all([
      limits.address.reset(addressKey(address)),
      limits.login.address.reset(addressKey(address)),
      limits.login.pair.reset(pairKey(name, address)),
      limits.login.name.reset(nameKey(name)),
    ])
    next()
  }

  return router
    .put('/orgs/:org/block', suspend, logAndConfirm)
    .delete('/orgs/:org/block', resume, logAndConfirm)
    .post('/orgs/:org/grants', grant, logAndConfirm)
    .delete('/lockouts/:address/:name', forgive, logAndConfirm)
    .use(answerOutage)
}
