import type { Limiter } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import express, { type Router } from 'express'
import { checkPassword } from '../accounts.js'

/** One spelling for each name, or every variant of it would get its own guesses. */
export function loginKey(name: unknown): string {
  return typeof name === 'string' ? name.normalize('NFKC').trim().toLowerCase() : ''
}

export function loginRoute(limiter: Limiter): Router {
  const lockout = rateLimit({
    limiter,
    key: (req) => loginKey(req.body?.username),
    count: 'failures',
    headers: false, // a guesser is not told how many tries are left
  })
  return express.Router().post('/login', express.json({ limit: '1kb' }), lockout, async (req, res) => {
    const password: unknown = req.body?.password
    const valid = typeof password === 'string' && (await checkPassword(loginKey(req.body.username), password))
    res.sendStatus(valid ? 204 : 401)
  })
}
