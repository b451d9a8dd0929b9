import { finished } from 'node:stream'
import { SpillwayError } from '@spillway/core'
import express, { type RequestHandler, type Router } from 'express'
import { orgOf } from '../authenticate.js'
import type { Limits } from '../limits.js'
import { meter } from '../meter.js'
import { estimate } from '../model.js'
import { quotaOf } from '../plans.js'
import { createWorker } from '../worker.js'

const requireText: RequestHandler = (req, res, next) => {
  if (typeof req.body?.text === 'string') next()
  else res.status(400).json({ error: 'Send JSON with a string in "text".' })
}

/** Reserves the most that a summary can cost, so parallel calls can't overrun the quota, then settles the true cost. */
export function summariesRoute(limits: Limits): Router {
  const worker = createWorker(limits.vendor)
  const reserve = meter(limits, {
    tokens: {
      limiter: limits.tokens,
      plan: (req) => quotaOf(orgOf(req), 'tokens'),
      cost: (req) => estimate(req.body.text),
    },
  })

  return express.Router().post('/summaries', express.json(), requireText, reserve, async (req, res) => {
    const clientLeft = new AbortController()
    finished(res, () => clientLeft.abort())
    const priority = orgOf(req).plan === 'pro' ? 1 : 0
    try {
      const result = await worker(req.body.text, { priority, signal: clientLeft.signal })
      await req.rateLimit?.parts?.tokens.settle(result.tokens)
      res.json(result)
    } catch (error) {
      await req.rateLimit?.parts?.tokens.settle(0)
      if (error instanceof SpillwayError && error.code === 'SPILLWAY_QUEUE_FULL') {
        res.status(503).set('Retry-After', '5').json({ error: 'The model is busy. Try again.' })
      } else if (!clientLeft.signal.aborted) throw error
    }
  })
}
