import { addressKey } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import express, { type Router } from 'express'
import { checkPassword } from '../accounts.js'
import type { Limits } from '../limits.js'

/** One spelling for each name, or every variant of it would get its own guesses. */
export function nameKey(name: unknown): string {
  return typeof name === 'string' ? name.normalize('NFKC').trim().toLowerCase() : ''
}

export function pairKey(name: unknown, address = ''): string {
  return JSON.stringify([nameKey(name), addressKey(address)])
}

/** A retry that `pair` refuses is not charged to `name`, so it cannot use up the owner's tries. */
export function loginRoute({ address, pair, name }: Limits['login']): Router {
  const lockout = rateLimit({
    count: 'failures',
    headers: false, // a guesser is not told how many tries are left
    limits: {
      address: { limiter: address },
      pair: { limiter: pair, key: (req) => pairKey(req.body?.username, req.ip) },
      name: { limiter: name, key: (req) => nameKey(req.body?.username) },
    },
  })
  return express.Router().post('/login', express.json({ limit: '1kb' }), lockout, async (req, res) => {
    const password: unknown = req.body?.password
    const valid = typeof password === 'string' && (await checkPassword(nameKey(req.body.username), password))
    res.sendStatus(valid ? 204 : 401)
  })
}
