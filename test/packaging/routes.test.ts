import { once } from 'node:events'
import { copyFile, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import { packages, umbrella } from '../../scripts/packages.mjs'
import tests from '../package.json' with { type: 'json' }
import { describePostgres, startPostgres } from '../postgres/servers.ts'
import { describeRedis, startRedis } from '../redis/servers.ts'
import { PNPM, run } from './commands.ts'
import { tarballOf } from './tarballs.ts'

const { scratch, repository, bin } = inject('folders')
const SOURCES = join(import.meta.dirname, 'app')
const FOR_THE_APP = ['@hono/node-server', '@nestjs/platform-express', 'reflect-metadata']
const OPTIONAL = ['ioredis', 'redis', 'prom-client', '@opentelemetry/api', '@nestjs/websockets']
const PEERS = Object.keys(umbrella.manifest.peerDependencies).filter((name) => !OPTIONAL.includes(name))
const ADAPTERS = ['express', 'fastify', 'koa', 'hono', 'fetch']
const LIMITED = Object.fromEntries(ADAPTERS.map((name) => [name, [200, 429]]))

const versions = { ...umbrella.manifest.devDependencies, ...tests.devDependencies }
const libraries = [...PEERS, ...OPTIONAL, ...FOR_THE_APP, '@types/express', '@types/koa', '@types/pg', '@types/node']

// An audit would send the packages' names to the registry.
const NPM_INSTALL = ['npm', 'install', '--no-audit']
const scoped = { what: packages.map(tarballOf), unasked: OPTIONAL, rename: (code) => code }
const ROUTES = [
  { route: 'tarballs with npm', add: NPM_INSTALL, ...scoped },
  { route: 'tarballs with pnpm', add: [...PNPM, 'add'], ...scoped },
  {
    route: 'git with npm',
    add: NPM_INSTALL,
    what: [`git+${pathToFileURL(repository)}`],
    unasked: [...OPTIONAL, ...PEERS],
    rename: (code) => code.replace(/@spillway(\/core)?/g, 'spillway'),
  },
]

describe.each(ROUTES)('installed from $route', ({ add, what, unasked, rename }) => {
  let app: string
  let firstInstalled: string[]
  let loadedAlone: unknown
  const askedOfScope = []
  const scopeRegistry = createServer((request, response) => {
    askedOfScope.push(request.url)
    response.writeHead(404).end()
  })

  const node = async (...args) => JSON.parse(await run(app, [process.execPath, ...args]))
  const manifests = async () =>
    (await readdir(join(app, 'node_modules'), { recursive: true })).filter((file) => file.endsWith('/package.json'))

  beforeAll(async () => {
    await once(scopeRegistry.listen(0, '127.0.0.1'), 'listening')
    app = await mkdtemp(join(scratch, 'app-'))
    await writeFile(join(app, 'package.json'), '{ "name": "app", "private": true }')
    await writeFile(join(app, '.npmrc'), `@spillway:registry=http://127.0.0.1:${scopeRegistry.address().port}/\n`)
    for (const file of await readdir(SOURCES)) {
      await writeFile(join(app, file), rename(await readFile(join(SOURCES, file), 'utf8')))
    }

    const logging = { npm_config_logs_dir: join(app, 'logs'), npm_config_logs_max: '1000' }
    await run(app, [...add, ...what], logging)
    firstInstalled = await manifests()
    loadedAlone = await node('peers.cjs')
    await run(app, [...add, ...libraries.map((name) => `${name}@${versions[name]}`)], logging)
  })
  afterAll(() => scopeRegistry[Symbol.asyncDispose]())

  test('no registry is asked for a name of ours', async () => {
    expect(askedOfScope).toEqual([])
    if (add !== NPM_INSTALL) return
    // The unscoped name cannot be given a registry of its own, but npm logs each request, also those of a git build.
    const logs = await readdir(join(app, 'logs'))
    const text = await Promise.all(logs.map((log) => readFile(join(app, 'logs', log), 'utf8')))
    const paths = text.join('\n').match(/(?<= http (?:fetch|cache) .*https?:\/\/[^/]+)\/\S*/g)
    expect(paths).toContainEqual(expect.stringContaining('/lru-cache'))
    expect(paths.filter((path) => path.includes('spillway'))).toEqual([])
  })

  test('optional peers are not installed unasked', () => {
    const installed = (name) =>
      firstInstalled.some((file) => `node_modules/${file}`.endsWith(`node_modules/${name}/package.json`))
    expect(installed('lru-cache')).toBe(true)
    expect(unasked.filter(installed)).toEqual([])
  })

  test('optional peers load only when used', async () => {
    expect(loadedAlone).toEqual({ before: [], after: [] })
    expect(await node('peers.cjs', 'observers')).toEqual({ before: [], after: ['prom-client', '@opentelemetry/api'] })
  })

  test('each framework answers 429 from import', async () => {
    expect(await node('import.mjs')).toEqual(LIMITED)
  })

  test('each framework answers 429 from require', async () => {
    expect(await node('--no-experimental-require-module', 'require.cjs')).toEqual(LIMITED)
  })

  test("each framework answers 429 under Jest's default settings", async () => {
    const report = JSON.parse(await run(app, [join(bin, 'jest'), '--json']))
    expect(report).toMatchObject({ success: true, numPassedTests: 1 })
  })

  test('Nest answers 429', async () => {
    expect(await node('nest.cjs')).toEqual({ nest: [200, 429] })
  })

  test('the spillway command replays a log', async () => {
    await writeFile(join(app, 'access.csv'), `time,ip\n${'2026-01-05T00:00:00Z,192.0.2.1\n'.repeat(3)}`)
    await writeFile(join(app, 'limits.yaml'), 'strict: { limit: 2 }')
    const args = ['replay', 'access.csv', '--config', 'limits.yaml', '--html', 'report.html', '--json']
    const printed = await run(app, [join(app, 'node_modules/.bin/spillway'), ...args])
    expect(JSON.parse(printed).results).toMatchObject([{ name: 'strict', admitted: 2, denied: 1 }])
    expect(await readFile(join(app, 'report.html'), 'utf8')).toContain('192.0.2.1')
  })

  test('there is one copy of the core', async () => {
    const names = ['sameFromRequire', 'express', 'koa', 'hono', 'fetch', 'nest', 'redis', 'postgres', 'sqlite']
    expect(await node('one-core.mjs')).toEqual(Object.fromEntries(names.map((name) => [name, true])))
  })

  test.each([
    ['node16', 'node16', 'types.cts'],
    ['node16', 'node16', 'types.mts'],
    ['bundler', 'preserve', 'types.mts'],
    // Nest 12 is an ES module, which node16 does not let CommonJS import.
    ['nodenext', 'nodenext', 'nest-types.cts'],
    ['nodenext', 'nodenext', 'nest-types.mts'],
  ])(
    'types and request augmentations hold with resolution %s and module %s in %s',
    async (resolution, module, file) => {
      await copyFile(join(app, file.replace(/[cm]ts$/, 'ts')), join(app, file))
      const options = [
        '--module',
        module,
        '--moduleResolution',
        resolution,
        '--types',
        'node',
        '--experimentalDecorators',
      ]
      const report = await run(app, [join(bin, 'tsc'), '--strict', '--noEmit', ...options, file]).catch(
        (error) => error.cause.stdout || error.message,
      )
      // Libraries are checked too, for our declarations' sake. Those of Koa clash with the content-disposition of Express.
      expect(report.replace(/^node_modules\/@types\/koa\/.*content-disposition.*\n/gm, '')).toBe('')
    },
  )

  describePostgres('on PostgreSQL', () => {
    test('an app answers 429, and the spillway command finds the store and its client', async () => {
      const postgres = await startPostgres()
      onTestFinished(() => postgres.stop())
      expect(await node('postgres.mjs', postgres.url)).toEqual({ hono: [200, 429] })
      const command = [join(app, 'node_modules/.bin/spillway'), 'status', '--store', postgres.url, '--json']
      expect(await run(app, command)).toContain('"operated"')
    })
  })

  describeRedis('bundled by esbuild', () => {
    test('each framework answers 429 from Redis, with no node_modules in reach', async () => {
      const redis = await startRedis()
      onTestFinished(() => redis.stop())
      const bundle = join(await mkdtemp(join(scratch, 'bundle-')), 'app.cjs')
      await run(app, [join(bin, 'esbuild'), 'shared.mjs', '--bundle', '--platform=node', `--outfile=${bundle}`])

      expect(await node(bundle, String(redis.port))).toEqual(LIMITED)
      expect(await redis.command('DBSIZE')).toBe(ADAPTERS.length)
    })
  })
})
