// A Hono app for Workers, bundled as Wrangler does it: alone, with Spillway and with hono-rate-limiter.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { figure, table } from './report/table.js'

const KEY = "(c) => c.req.header('cf-connecting-ip')"
const MIDDLEWARE = {
  'Hono alone': '',
  'with Spillway': `import { rateLimit } from '@spillway/hono'
    app.use(rateLimit({ limit: 100, window: '1m', key: ${KEY} }))`,
  'with hono-rate-limiter': `import { rateLimiter } from 'hono-rate-limiter'
    app.use(rateLimiter({ limit: 100, windowMs: 60_000, keyGenerator: ${KEY} }))`,
}

/** Reads a bundle from its input, and prints the milliseconds to compile and run it, and then to answer one request. */
const START = `
  import { readFileSync } from 'node:fs'
  import { runInThisContext } from 'node:vm'
  const code = readFileSync(0, 'utf8')
  // Node loads these classes on first use, and a Worker has them already.
  const request = new Request('http://localhost/', { headers: { 'cf-connecting-ip': '203.0.113.7' } })
  await new Response(crypto.randomUUID()).text()
  const began = performance.now()
  const app = runInThisContext(code + ';worker.default')
  const started = performance.now()
  const { status } = await app.fetch(request)
  const answered = performance.now()
  if (status !== 200) throw new Error('The app answered ' + status)
  process.stdout.write(JSON.stringify([started - began, answered - started]), () => process.exit())`

function bundle(middleware: string): string {
  const contents = `import { Hono } from 'hono'
    const app = new Hono()
    ${middleware}
    export default app.get('/', (c) => c.text('ok'))`
  return buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    conditions: ['workerd', 'worker', 'browser'],
    bundle: true,
    minify: true,
    globalName: 'worker',
    write: false,
  }).outputFiles[0].text
}

function start(code: string): number[] {
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', START], { input: code }).toString())
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]
const kilobytes = (bytes: Buffer): string => `${figure(bytes.length / 1000)} kB`

export async function measureBundle(processes = 21): Promise<string> {
  const apps = Object.entries(MIDDLEWARE).map(([name, middleware]) => ({ name, code: bundle(middleware) }))
  // The apps take turns, so that a busy moment falls on all of them.
  const rounds = Array.from({ length: processes }, () => apps.map(({ code }) => start(code)))
  return table(
    ['app', 'minified', 'gzipped', 'start-up', 'first request'],
    apps.map(({ name, code }, app) => [
      name,
      kilobytes(Buffer.from(code)),
      kilobytes(gzipSync(code)),
      ...[0, 1].map((step) => `${figure(median(rounds.map((round) => round[app][step])))} ms`),
    ]),
  )
}
