// The app in test/next, on the tarballs, in Turbopack's production build.
import { cp, mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test, vi } from 'vitest'
import { packages } from '../../scripts/packages.mjs'
import { run } from './commands.ts'
import { NEXT, serving } from './servers.ts'
import { tarballOf } from './tarballs.ts'

const folder = join(inject('folders').scratch, 'next')
const next = join(folder, 'node_modules/.bin/next')
const env = { NEXT_TELEMETRY_DISABLED: '1' }

beforeAll(async () => {
  await mkdir(folder)
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }')
  const ours = packages.filter(({ manifest }) => /\/(core|fetch)$/.test(manifest.name)).map(tarballOf)
  await run(folder, ['npm', 'install', '--no-audit', '--ignore-scripts', ...ours, ...NEXT], env)
})

// Next.js refuses an app that has both files. The second build has only the routes that it needs.
describe.each([
  ['proxy', 'nodejs', ['app']],
  ['middleware', 'edge', ['app/proxied']],
])('an app with %s.js', (file, runtime, routes) => {
  const app = join(folder, file)

  beforeAll(async () => {
    for (const path of [...routes, 'limits.js', 'in-front.js']) {
      await cp(new URL(`../next/${path}`, import.meta.url), join(app, path), { recursive: true })
    }
    await writeFile(join(app, `${file}.js`), `import { inFront } from './in-front.js'\nexport default inFront`)
    expect(await run(app, [next, 'build'], env)).toContain('Turbopack')
  })

  const server = serving(app, [next, 'start', '--hostname', '127.0.0.1', '--port', '0'], env)
  const send = (path, caller, init = {}) =>
    fetch(server.url + path, { redirect: 'manual', headers: { 'x-caller': caller }, ...init })
  const thrice = async (call) => [await call(), await call(), await call()]
  const standing = ({ status, headers }) => [status, headers.get('ratelimit-remaining')]
  const limited = (status) => [
    [status, '1'],
    [status, '0'],
    [429, '0'],
  ]

  test.each(['nothing', 'next'])('a request goes on with the headers after a handler returns %s()', async (name) => {
    const responses = await thrice(() => send(`/proxied/${name}`, 'ann'))
    expect(responses.map(standing)).toEqual(limited(200))
    expect(await responses[0].text()).toBe('from the route')
    if (name === 'next') expect(responses[0].headers.get('x-runtime')).toBe(runtime)
    expect((await send(`/proxied/${name}`, 'bob')).status).toBe(200)
  })

  test('nothing is refunded for a response that was not seen, and one warning says why', async () => {
    expect((await thrice(() => send('/proxied/login', 'ann'))).map(standing)).toEqual(limited(401))
    await vi.waitFor(() => expect(server.output.match(/SPILLWAY_\w+/g)).toEqual(['SPILLWAY_RESPONSE_UNSEEN']), 10_000)
  })

  if (file === 'middleware') return

  test.each([
    ['/node', 'nodejs'],
    ['/edge', 'edge'],
  ])('the route handler %s is limited', async (path, runtime) => {
    const responses = await thrice(() => send(path, 'ann'))
    expect(responses.map(standing)).toEqual(limited(200))
    expect(await responses[0].text()).toBe(runtime)
    expect((await send(path, 'bob')).status).toBe(200)
  })

  test('a server action is limited', async () => {
    const [action] = (await (await send('/action', 'ann')).text()).match(/\$ACTION_ID_\w+/)
    async function submit(user) {
      const body = new FormData()
      body.set(action, '')
      body.set('user', user)
      return (await send('/action', user, { method: 'POST', body })).headers.get('location')
    }
    expect([...(await thrice(() => submit('ann'))), await submit('bob')]).toEqual(['/sent', '/sent', '/later', '/sent'])
  })

  test('a limiter and a store on globalThis each keep one count for a page and a route', async () => {
    const page = async () => (await send('/page-count', 'ann')).text()
    expect(await page(), server.output).toContain('limiter 9, store 9')
    for (const method of ['GET', 'POST']) expect(standing(await send('/shared', 'ann', { method }))).toEqual([200, '8'])
    expect(await page()).toContain('limiter 7, store 7')
  })
})
