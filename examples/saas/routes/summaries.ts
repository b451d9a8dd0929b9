import type { Limiter } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import express, { type Request, type RequestHandler, type Router } from 'express'
import { byAccount } from '../authenticate.js'

const MAX_SUMMARY_WORDS = 200

const wordsIn = (text: string): string[] => text.match(/\S+/g) ?? []

/** Stands in for a model, whose output has a length that is known only afterwards. */
async function summarize(text: string): Promise<string> {
  const [firstSentence] = text.split(/(?<=[.!?])\s/, 1)
  return wordsIn(firstSentence).slice(0, MAX_SUMMARY_WORDS).join(' ')
}

const requireText: RequestHandler = (req, res, next) => {
  if (typeof req.body?.text === 'string') next()
  else res.status(400).json({ error: 'Send JSON with a string in "text".' })
}

/** Costs the words read and written. It reserves the most that can be, so parallel calls can't overrun the budget. */
export function summariesRoute(limiter: Limiter): Router {
  const cost = (req: Request): number => wordsIn(req.body.text).length + MAX_SUMMARY_WORDS
  const reserve = rateLimit({ limiter, ...byAccount, cost })

  return express.Router().post('/summaries', express.json(), requireText, reserve, async (req, res) => {
    let words = 0 // a call that fails is refunded
    let summary: string
    try {
      summary = await summarize(req.body.text)
      words = wordsIn(req.body.text).length + wordsIn(summary).length
    } finally {
      await req.rateLimit?.settle(words)
    }
    res.json({ summary, words })
  })
}
