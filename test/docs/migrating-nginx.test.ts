import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { get } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createLimiter, memoryStore } from '@spillway/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeWith } from '../examples/programs.ts'
import { startProgram } from '../examples/start-example.ts'
import { freePort, host } from '../redis/servers.ts'
import { sampleFinder } from './sample-finder.js'

const { policies } = await sampleFinder('docs/migrating.md', 'migrating-nginx')('rate=6r/m')
const REQUESTS = 9
const INTERVAL_MS = 10_000

/** What nginx does with requests that come at once: the delay of each that it admits, and how many it denies. */
async function askNginx(program: string, parameters: string) {
  const folder = await mkdtemp(join(tmpdir(), 'spillway-nginx-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  const port = await freePort()
  const temporary = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((kind) => `${kind}_temp_path ${kind};`)
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http {
      access_log off; error_log limits.log warn; ${temporary.join(' ')}
      limit_req_zone $binary_remote_addr zone=test:64k rate=6r/m;
      server { listen ${host}:${port}; location / { limit_req zone=test ${parameters}; empty_gif; } }
    }`,
  )
  await startProgram(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']).printed('nginx/')

  const statuses = []
  for (let count = 0; count < REQUESTS; count++) {
    // The delayed ones are cut off when nginx is stopped.
    get({ host, port, agent: false }, (response) => statuses.push(response.resume().statusCode)).on('error', () => {})
  }
  // nginx logs a delayed request's place in the bucket at once, so nobody has to wait for it.
  const places = await vi.waitFor(async () => {
    const logged = [
      ...(await readFile(join(folder, 'limits.log'), 'utf8')).matchAll(/delaying request, excess: ([\d.]+)/g),
    ]
    expect(statuses.length + logged.length).toBe(REQUESTS)
    return logged.map(([, excess]) => Math.ceil(Number(excess)))
  }, INTERVAL_MS)
  const undelayed = Number(parameters.match(/delay=(\d+)/)?.[1] ?? 0)
  return {
    delays: [
      ...statuses.filter((status) => status === 200).fill(0),
      ...places.map((place) => (place - undelayed) * INTERVAL_MS),
    ],
    denied: statuses.filter((status) => status === 503).length,
  }
}

describeWith(['nginx'], 'the mappings of limit_req', ({ nginx }) => {
  test.each(Object.keys(policies))('%s admits, delays and denies as nginx does', async (parameters) => {
    const limiter = createLimiter({ ...policies[parameters], name: 'test', store: memoryStore({ clock: () => 1000 }) })
    const decisions = Array.from({ length: REQUESTS }, () => limiter.consumeSync('client'))
    const delays = decisions.filter(({ allowed }) => allowed).map(({ delayMs }) => delayMs)
    expect({ delays, denied: REQUESTS - delays.length }).toEqual(await askNginx(nginx, parameters))
  })
})
