// Runs the install commands of the docs, as they are written, under each package manager.
import { once } from 'node:events'
import { mkdtemp, readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { umbrella } from '../../scripts/packages.mjs'
import { installTool } from '../../scripts/tools.mjs'
import { FENCE, read } from '../docs/pages.ts'
import tests from '../package.json' with { type: 'json' }
import { run } from './commands.ts'

const { scratch, repository } = inject('folders')
const PEERS = ['express', 'prom-client']

const MANAGERS = [
  { name: 'npm 11', spec: 'npm@11.19.1' },
  { name: 'npm 12', spec: 'npm@12.2.3', node: 'nodejs=24', refusal: 'EALLOWGIT' },
  { name: 'pnpm 10', spec: umbrella.manifest.packageManager, refusal: 'ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED' },
  { name: 'Bun', spec: 'bun@1.5.0', refusal: /Cannot find module .*spillway/ },
]

function section(page: string, heading: string) {
  const text = read(page)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`))
  return { text, script: [...text.matchAll(FENCE)][0].groups.code }
}

/** A section's shell block, and then the command in the manager's row of its table. */
function documented(heading: string, manager: string) {
  const { text, script } = section('docs/install.md', heading)
  const rows = [...text.matchAll(/^\| (.+?) \| `(.+?)` \|/gm)]
  return script + rows.find(([, name]) => manager.startsWith(name))[2]
}

const TWO_REQUESTS = `
  const { rateLimit } = require(process.argv[1])
  const app = require('express')().use(rateLimit({ limit: 1 }), (_, res) => res.end())
  const server = app.listen(0, '127.0.0.1', async () => {
    const status = async () => (await fetch('http://127.0.0.1:' + server.address().port)).status
    console.log(await status(), await status())
    process.exit()
  })`

test("the README's commands are those for tarballs with npm", () => {
  const { script } = section('README.md', 'Install')
  expect(script.trim()).toBe(documented('Separate packages, from tarballs', 'npm'))
})

// Side by side, since npm spends minutes on a build from git, much of it in waiting.
describe.concurrent.each(MANAGERS)('$name', { timeout: 600_000 }, ({ name, spec, node, refusal }) => {
  const fromGit = documented('One package, from git', name)
  let PATH: string

  beforeAll(async () => {
    const folder = await mkdtemp(join(scratch, 'manager-'))
    await writeFile(join(folder, 'package.json'), '{ "allowScripts": { "bun": true } }')
    await run(folder, ['npm', 'install', '--no-audit', spec])
    const runtime = node ? installTool(node, 'node') : process.execPath
    PATH = [join(folder, 'node_modules/.bin'), dirname(runtime), process.env.PATH].join(delimiter)
    expect(await run(folder, [spec.split('@')[0], '--version'], { PATH })).toBe(`${spec.split('@')[1]}\n`)
  })

  async function newApp() {
    const folder = await mkdtemp(join(scratch, 'app-'))
    const dependencies = Object.fromEntries(PEERS.map((peer) => [peer, tests.devDependencies[peer]]))
    await writeFile(join(folder, 'package.json'), JSON.stringify({ name: 'app', private: true, dependencies }))
    return {
      folder,
      shell: (script) => run(folder, ['sh', '-ec', script.replaceAll('/path/to/spillway', repository)], { PATH }),
      statuses: async (adapter) =>
        (await run(folder, ['node', '-e', TWO_REQUESTS, adapter], { PATH, NO_COLOR: '1' })).trim(),
    }
  }

  test('installs the tarballs, and asks no registry for a name of ours', async ({ onTestFinished }) => {
    const asked = []
    const registry = createServer((request, response) => {
      asked.push(request.url)
      response.writeHead(404).end()
    })
    await once(registry.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => registry[Symbol.asyncDispose]())
    const app = await newApp()
    await writeFile(join(app.folder, '.npmrc'), `@spillway:registry=http://127.0.0.1:${registry.address().port}/\n`)

    // The command can use the stores, whose tarballs are not there.
    await app.shell('mkdir vendor; cp /path/to/spillway/tarballs/spillway-cli-*.tgz vendor')
    await app.shell(documented('Separate packages, from tarballs', name))
    expect(await app.statuses('@spillway/express')).toBe('200 429')
    expect(asked).toEqual([])
  })

  test("builds from git, and uses the app's own peers", async () => {
    const app = await newApp()
    await app.shell(fromGit)
    expect(await app.statuses('spillway/express')).toBe('200 429')

    const fromApp = createRequire(join(app.folder, 'package.json'))
    const fromSpillway = createRequire(fromApp.resolve('spillway'))
    for (const peer of PEERS) expect(fromSpillway.resolve(peer)).toBe(fromApp.resolve(peer))

    const saved = { 'pnpm 10': ['pnpm-workspace.yaml', 'allowBuilds'], Bun: ['package.json', 'trustedDependencies'] }[
      name
    ]
    if (saved) expect(await readFile(join(app.folder, saved[0]), 'utf8')).toContain(saved[1])
    if (name === 'npm 12') {
      await expect(app.shell('npm ci --no-audit')).rejects.toThrow(refusal)
      await app.shell('echo allow-git=root > .npmrc; npm ci --no-audit')
      expect(await app.statuses('spillway/express')).toBe('200 429')
    }
  })

  test.runIf(refusal)('gives nothing usable from git without the permission', async () => {
    const app = await newApp()
    // pnpm asks no permission for a build that is in its store already.
    if (name === 'pnpm 10') await writeFile(join(app.folder, 'pnpm-workspace.yaml'), 'storeDir: store\n')
    const attempt = app.shell(fromGit.replace(/ --(allow-\S+|trust)/, '')).then(() => app.statuses('spillway/express'))
    await expect(attempt).rejects.toThrow(refusal)
  })
})
