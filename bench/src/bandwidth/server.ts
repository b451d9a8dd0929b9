// Serves a download through `bandwidth`, in a process of its own so that its memory can be told apart.
import type { AddressInfo } from 'node:net'
import { pipeline, Readable } from 'node:stream'
import { bandwidth } from '@spillway/express'
import express from 'express'
import { bytesInUse } from '../bytes-in-use.js'
import { chunksOf } from './content.js'

const app = express()
app.get('/memory', async (_req, res) => {
  res.json({ inUse: await bytesInUse(), peak: process.resourceUsage().maxRSS * 1024 })
})
app.get('/download', bandwidth({ limit: Number(process.argv[2]), window: '1s' }), (req, res) => {
  const bytes = Number(req.query.bytes)
  const chunkBytes = Number(req.query.chunk)
  if (chunkBytes === bytes) res.end(Buffer.concat([...chunksOf(bytes, bytes)]))
  else pipeline(Readable.from(chunksOf(bytes, chunkBytes), { objectMode: false }), res, () => {})
})
const server = app.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port))
process.on('disconnect', () => process.exit())
