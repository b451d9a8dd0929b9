// What esbuild makes of the packages. without-node.test.ts runs bundles where there are only Web globals.
import { execFileSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { build } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { packages, ROOT, umbrella } from '../../scripts/packages.mjs'

// By its path, since the root package's folder has no Hono.
const HONO = new URL('../node_modules/hono/dist/index.js', import.meta.url).pathname
const WRANGLER = { conditions: ['workerd', 'worker', 'browser'] }
const NEUTRAL = { platform: 'neutral', mainFields: ['module', 'main'] }

async function bundle(contents: string, settings, resolveDir = import.meta.dirname) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir },
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'silent',
    ...settings,
  })
  const [{ inputs, imports }] = Object.values(metafile.outputs)
  const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0)
  return { code: outputFiles[0].text, files, imports }
}

/** Runs it where no package is in reach. */
const run = ({ code }) =>
  JSON.parse(
    execFileSync(process.execPath, ['--input-type=module'], {
      input: code,
      cwd: tmpdir(),
      timeout: 15_000,
      encoding: 'utf8',
    }),
  )

/** Two requests to a limit of one, in each adapter. Then an override, for which a store must have brought its code. */
const app = (core: string, scope: string) => `
  import { createLimiter, customStore, memoryStore } from '${core}'
  import * as forFetch from '${scope}/fetch'
  import * as forHono from '${scope}/hono'
  import { Hono } from '${HONO}'

  const rows = new Map()
  const swap = (key, expected, next) => rows.get(key) === expected && Boolean(rows.set(key, next))
  const shared = { name: 'shared', store: customStore({ read: (key) => rows.get(key), swap, timeout: '10s' }), prefetch: true }
  const stored = { name: 'stored', store: memoryStore(), admin: true }
  const once = { limit: 1, window: '1h', key: () => 'key' }
  await createLimiter({ limit: 1, window: '1h', ...stored }).admin.override({ limit: 2 }, { for: '1h' })
  const statuses = []
  for (const options of [{ admin: true }, shared, stored]) {
    const { fetch } = new Hono().use(forHono.rateLimit({ ...once, ...options })).get('/', (c) => c.text('ok'))
    for (const _ of [1, 2]) statuses.push((await fetch(new Request('http://localhost/'))).status)
  }
  const handler = forFetch.rateLimit(once)(() => new Response())
  for (const _ of [1, 2]) statuses.push((await handler(new Request('http://localhost/'))).status)
  const own = createLimiter({ limit: 1, admin: true })
  await own.admin.override({ limit: 7 }, { for: '1h' })
  console.log(JSON.stringify({ statuses, overridden: (await own.peek('key')).limit, rows: rows.size }))
  // Without Node's platform, a timer keeps the process alive.
  process.exit()`

describe.each([
  ['Node', { platform: 'node' }, 'node'],
  ['Wrangler', WRANGLER, 'web'],
  ['a browser', { platform: 'browser' }, 'web'],
  ['no platform', NEUTRAL, 'web'],
  ['no platform but workerd', { ...NEUTRAL, conditions: ['workerd'] }, 'web'],
])('an ES module bundle for %s', (_, settings, side) => {
  test.each([
    ['separate packages', app('@spillway/core', '@spillway'), undefined],
    ['root package', app('spillway', 'spillway'), ROOT],
  ])('limits, from the %s', async (_, program, folder) => {
    const bundled = await bundle(program, settings, folder)
    expect(run(bundled)).toEqual({ statuses: [200, 429, 200, 429, 200, 200, 200, 429], overridden: 7, rows: 1 })
    expect(bundled.files).toContainEqual(expect.stringContaining(`/${side}/platform.mjs`))
  })
})

test.each([
  ['separate packages', packages, undefined],
  ['root package', [umbrella], ROOT],
])('no entry point of the %s needs `require` in a bundle', async (_, offered, folder) => {
  const names = offered.flatMap(({ entries }) => Object.keys(entries))
  const program = names.map((name, index) => `export * as entry${index} from '${name}'`).join('\n')
  const external = [...Object.keys(umbrella.manifest.peerDependencies), 'cloudflare:*']
  const { files, imports } = await bundle(program, { platform: 'node', external }, folder)
  expect(imports.filter(({ kind }) => kind !== 'import-statement')).toEqual([
    // A Nest app without gateways lacks it.
    { path: '@nestjs/websockets', kind: 'dynamic-import', external: true },
  ])
  expect(files.filter((file) => /^(packages|dist)\/.*\.js$/.test(file))).toEqual([])
})

test.each([{ platform: 'node' }, WRANGLER])(
  '`import` and `require` share one core in a bundle: %o',
  async (settings) => {
    const program = `import { createLimiter } from '@spillway/core'
    console.log(JSON.stringify(createLimiter === require('@spillway/core').createLimiter))`
    expect(run(await bundle(program, settings))).toBe(true)
  },
)

describe('a bundle of the Hono adapter for Workers', () => {
  // failover and run each leave a list of names behind.
  const PARTS = {
    admin: /\/admin\/|admin-store/,
    node: /dist\/node\//,
    rows: /\/stores\/(rows|custom)\//,
    prefetch: /\/prefetch\//,
    outages: /\/outage\/(?!failover)/,
    waiting: /\/waiting\/(?!run)/,
    observers: /dist\/observers\//,
    check: /\/stores\/check\//,
    overload: /\/overload\//,
  }
  async function partsWith(more: string) {
    const { files } = await bundle(`export { rateLimit } from '@spillway/hono'\n${more}`, WRANGLER)
    return Object.keys(PARTS).filter((part) => files.some((file) => PARTS[part].test(file)))
  }

  test.each([
    ['', []],
    ["export { shed } from '@spillway/hono'", ['overload']],
    ["export { memoryStore } from '@spillway/core'", ['admin']],
    ["export { alerts } from '@spillway/core'", ['admin', 'waiting', 'observers']],
    ["export { customStore } from '@spillway/core'", ['admin', 'rows', 'prefetch', 'outages']],
  ])('holds only what it can use, with: %s', async (more, parts) => {
    expect(await partsWith(more)).toEqual(parts)
  })
})
