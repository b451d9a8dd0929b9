import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { rateLimit } from '@spillway/hono'
import { Hono } from 'hono'
import { handle } from 'hono/aws-lambda'
import { expect, onTestFinished, test } from 'vitest'
import { installTool } from '../../scripts/tools.mjs'
import { matrixTest } from '../tiers.ts'

const limitedApp = () => new Hono().use(rateLimit({ limit: 1, window: '1h' })).get('/', (c) => c.text('ok'))
const ADDRESSES = ['192.0.2.1', '192.0.2.2', '192.0.2.1']

test.each([
  [
    'an HTTP API',
    (sourceIp) => ({ rawPath: '/', rawQueryString: '', requestContext: { http: { method: 'GET', sourceIp } } }),
  ],
  ['a REST API', (sourceIp) => ({ path: '/', httpMethod: 'GET', requestContext: { identity: { sourceIp } } })],
])("Hono on Lambda finds the client's address behind %s", async (_, eventFrom) => {
  const handler = handle(limitedApp())
  const statuses = []
  for (const address of ADDRESSES) {
    statuses.push((await handler({ ...eventFrom(address), headers: { host: 'localhost' } })).statusCode)
  }
  expect(statuses).toEqual([200, 200, 429])
})

test.each([
  [{ cf: {} }, [200, 200, 429]],
  [{}, [200, 429, 429]],
])("Hono believes CF-Connecting-IP only on Cloudflare's network: %j", async (extras, expected) => {
  const app = limitedApp()
  const statuses = []
  for (const address of ADDRESSES) {
    const request = new Request('http://localhost/', { headers: { 'cf-connecting-ip': address } })
    statuses.push((await app.fetch(Object.assign(request, extras))).status)
  }
  expect(statuses).toEqual(expected)
})

matrixTest('a range of a Bun.file is a 206, and holds its slot', { timeout: 300_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-bun-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'numbers.csv')
  writeFileSync(file, Array.from({ length: 300_000 }, (_, index) => `${index}`.padStart(10)).join(''))
  const args = ['--no-install', new URL('programs/bun-file.mjs', import.meta.url).pathname, file]
  const options = { env: { DO_NOT_TRACK: '1' }, timeout: 20_000 }
  const { stdout } = await promisify(execFile)(installTool('bun=1.3', 'bun'), args, options)
  expect(JSON.parse(stdout)).toEqual({
    answers: [
      [206, 'bytes 0-9/3000000', 10, true],
      [206, 'bytes 2999996-2999999/3000000', 4, true],
      [206, 'bytes 5-2999999/3000000', 2_999_995, true],
      [416, 'bytes */3000000', 0, true],
      [200, null, 3_000_000, true],
    ],
    held: 1,
  })
})

matrixTest('text, bytes and a file keep their type and length on Bun', { timeout: 300_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-bun-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'long.txt')
  writeFileSync(file, 'x'.repeat(3_000_000))
  const args = ['--no-install', new URL('programs/bun-bodies.mjs', import.meta.url).pathname, file]
  const options = { env: { DO_NOT_TRACK: '1' }, timeout: 20_000 }
  const { stdout } = await promisify(execFile)(installTool('bun=1.3', 'bun'), args, options)
  const { bare, memory, shared } = JSON.parse(stdout)
  expect({ memory, shared }).toEqual({ memory: bare, shared: bare })
})
