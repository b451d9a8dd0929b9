import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import express from 'express'
import { resultsHtml } from './results.js'
import { readSettings } from './settings.js'

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const app = express()

app.use((_req, res, next) => {
  res.set({ 'Content-Security-Policy': CONTENT_SECURITY_POLICY, 'X-Content-Type-Options': 'nosniff' })
  next()
})

// Relative to the built file, in examples/dist/playground.
app.use(express.static(fileURLToPath(new URL('../../playground/public', import.meta.url))))
app.use(express.static(fileURLToPath(new URL('browser', import.meta.url))))

app.get('/results', (req, res) => {
  const read = readSettings(new URL(req.url, 'http://localhost').searchParams)
  if ('problems' in read) res.status(400).json(read.problems)
  else res.send(resultsHtml(read.settings))
})

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error
  console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}`)
})
