// The tarballs of the Hono and fetch adapters, in a built Next.js app and on Node, Bun and Deno.
import { once } from 'node:events'
import { cp, writeFile } from 'node:fs/promises'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { beforeAll, describe, expect, inject, test, vi } from 'vitest'
import { packages } from '../../scripts/packages.mjs'
import { run } from './commands.ts'
import { NEXT, serving } from './servers.ts'
import { tarballOf } from './tarballs.ts'

const FRAMEWORKS = [...NEXT, 'hono@4.13.28', '@hono/node-server@2.1.13']
const RUNTIMES = ['bun@1.5.0', 'deno@2.9.6']

const folder = join(inject('folders').scratch, 'runtimes')
const bin = (name) => join(folder, 'node_modules/.bin', name)
const env = {
  NEXT_TELEMETRY_DISABLED: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DENO_DIR: join(folder, '.deno'),
  BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
}

beforeAll(async () => {
  await cp(new URL('runtimes', import.meta.url), folder, { recursive: true })
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }')
  const ours = packages.filter(({ manifest }) => /\/(core|fetch|hono)$/.test(manifest.name)).map(tarballOf)
  await run(folder, ['npm', 'install', '--no-audit', '--ignore-scripts', ...ours, ...FRAMEWORKS, ...RUNTIMES], env)
  await run(folder, [bin('next'), 'build'], env)
})

const until = (check) => vi.waitFor(check, { timeout: 4000, interval: 20 })

// Bun's install script only links the binary of this platform's package, and would download one if that were missing.
const BUN = `node_modules/@oven/bun-${process.platform}-${process.arch.replace('arm64', 'aarch64')}/bin/bun`
const bun = [join(folder, BUN), '--no-install', 'serve.mjs']
const deno = [bin('deno'), 'run', '--cached-only', '--allow-net=127.0.0.1', '--allow-read', '--allow-env', 'serve.mjs']

describe.each([
  ['Next.js', [bin('next'), 'start', '--hostname', '127.0.0.1', '--port', '0']],
  ['Hono on Node', [process.execPath, 'serve.mjs', 'hono']],
  ['Hono on Bun', [...bun, 'hono']],
  ['Hono on Deno', [...deno, 'hono']],
  ['a fetch handler on Bun', [...bun, 'fetch']],
  ['a fetch handler on Deno', [...deno, 'fetch']],
])('%s', (name, command) => {
  const isHono = name.startsWith('Hono')
  const server = serving(folder, command, env)
  beforeAll(() => vi.waitFor(state, 30_000))

  const get = (path, init = {}) => fetch(server.url + path, { redirect: 'manual', ...init })
  const state = async () => (await get('/state')).json()
  const untilState = (expected) => until(async () => expect(await state()).toMatchObject(expected))

  function expectHeaders({ headers }) {
    expect(headers.get('ratelimit-policy')).toBe('"hourly";q=1000;w=3600, "slots";q=5;qu="concurrent-requests"')
    expect(headers.get('ratelimit')).toMatch(/^"hourly";r=\d+;t=\d+, "slots";r=4;t=0$/)
  }

  test('the third request gets a 429 with the headers and a problem', async () => {
    expect([await (await get('/twice')).json(), await (await get('/twice')).json()]).toEqual([1, 0])
    const denied = await get('/twice')
    expect(denied.status).toBe(429)
    expect(Object.fromEntries(denied.headers)).toMatchObject({
      'content-type': 'application/problem+json',
      'ratelimit-limit': '2',
      'ratelimit-remaining': '0',
      'ratelimit-policy': '2;w=3600',
      'ratelimit-reset': denied.headers.get('retry-after'),
      'retry-after': expect.stringMatching(/^3[56]\d\d$/),
    })
    expect(await denied.json()).toMatchObject({ status: 429, 'violated-policies': ['default'] })
  })

  test.runIf(isHono)("the client's address is found", async () => {
    expect((await get('/local')).status).toBe(200)
  })

  const ofNext = [
    ['/next-redirect', 307, { location: '/elsewhere?a=1;b=2' }, ''],
    ['/next-not-found', 404, {}, ''],
    ['/params', 200, {}, '["params","/params"]'],
  ]

  test.each([
    ['/json', 200, { 'content-type': expect.stringMatching(/^application\/json/) }, '{"hello":"world"}'],
    ['/text', 200, { 'content-type': expect.stringMatching(/^text\/plain/) }, '<b>text</b>'],
    ['/blob', 200, { 'content-type': expect.stringMatching(/^text\/csv/) }, 'a,b'],
    ['/redirect', 307, { location: 'http://127.0.0.1/elsewhere' }, ''],
    ['/fetched', 200, {}, '"held":1'],
    ['/throws', 500, {}, 'failed'],
    ...(name === 'Next.js' ? ofNext : []),
  ])('%s keeps its %i and its headers, and frees its slot', async (path, status, headers, body) => {
    const response = await get(path)
    expect([response.status, Object.fromEntries(response.headers)]).toMatchObject([status, headers])
    expect(await response.text()).toContain(body)
    expectHeaders(response)
    await untilState({ held: 0 })
  })

  test.skipIf(isHono)('an error that is left to the server frees its slot', async () => {
    expect((await get('/uncaught')).status).toBe(500)
    await untilState({ held: 0 })
  })

  test('a streamed body holds its slot until it ends', async () => {
    const response = await get('/stream')
    expectHeaders(response)
    expect(await state()).toMatchObject({ held: 1, waiting: 1 })
    await get('/proceed')
    expect(await response.text()).toBe('firstlast')
    await untilState({ held: 0 })
  })

  test('a stream that fails frees its slot', async () => {
    expectHeaders(await get('/broken-stream'))
    await get('/proceed')
    await untilState({ held: 0 })
  })

  test('a client that leaves in mid-stream frees its slot, and the stream is cancelled', async () => {
    const client = new AbortController()
    expectHeaders(await get('/stream', { signal: client.signal }))
    client.abort()
    await untilState({ held: 0, cancelled: 1 })
  })

  test('a client that leaves before the answer frees its slot when the handler finishes', async () => {
    const client = new AbortController()
    const answer = get('/slow', { signal: client.signal })
    await untilState({ held: 1, waiting: 1 })
    client.abort()
    await expect(answer).rejects.toThrow()
    for (let asked = 0; asked < 5; asked++) expect(await state()).toMatchObject({ held: 1 })
    await get('/proceed')
    await untilState({ held: 0 })
  })

  test('HEAD of a stream holds no slot', async () => {
    expectHeaders(await get('/stream', { method: 'HEAD' }))
    await untilState({ held: 0 })
    await get('/proceed')
  })

  test('shed counts an upload only once it is complete, and a long one arrives whole', async () => {
    const post = (body) => get('/upload', { method: 'POST', body })
    expect(await (await post('x'.repeat(3_000_000))).json()).toEqual({ length: 3_000_000 })
    const slow = request(`${server.url}/upload`, { method: 'POST', headers: { 'content-length': 4, 'x-wait': '1' } })
    const answer = once(slow, 'response')
    await new Promise((resolve) => slow.write('ab', resolve))
    for (let sent = 0; sent < 3; sent++) expect((await post('x')).status).toBe(200)
    slow.end('cd')
    await untilState({ waiting: 1 })
    const refused = await post('x')
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1'])
    await get('/proceed')
    expect(await text((await answer)[0])).toBe('{"length":4}')
    expect((await post('x')).status).toBe(200)
  })

  test('Spillway gave no warning', () => {
    expect(server.output).not.toMatch(/SPILLWAY_|SpillwayWarning/)
  })
})
