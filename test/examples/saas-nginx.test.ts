import { once } from 'node:events'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { get } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { describeRedis, freePort, host, startRedis } from '../redis/servers.ts'
import { describeWith } from './programs.ts'
import { clientOf, eventually, expectFreeBurst, forged, keyOf, startSaas, statusesOf } from './saas-client.ts'
import { startProgram } from './start-example.ts'

/** Runs the example's own configuration on other ports. */
async function startNginx(program: string, [first, second]: URL[]) {
  const folder = await mkdtemp(join(tmpdir(), 'spillway-nginx-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  const url = new URL(`http://${host}:${await freePort()}`)
  const hosts = { 3001: first.host, 3002: second.host, 8080: url.host }
  const config = await readFile(new URL('../../examples/saas/nginx.conf', import.meta.url), 'utf8')
  const file = join(folder, 'nginx.conf')
  await writeFile(
    file,
    config.replace(/127\.0\.0\.1:(\d+)/g, (_, port) => hosts[port]),
  )
  // One process, so that killing it leaves no workers behind. It logs its version once it holds the port.
  await startProgram(program, [
    '-p',
    folder,
    '-c',
    file,
    '-e',
    'stderr',
    '-g',
    'daemon off; master_process off;',
  ]).printed('nginx/')
  return url
}

async function startService(nginx: string) {
  const redis = await startRedis()
  onTestFinished(() => redis.stop())
  const env = { REDIS_URL: `redis://${host}:${redis.port}`, TRUSTED_PROXIES: host, NODE_ENV: 'production' }
  const instances = await Promise.all([startSaas(env), startSaas(env)])
  const url = await startNginx(
    nginx,
    instances.map(({ url }) => url),
  )

  const onEach = (read) => Promise.all(instances.map(read))
  // A reset succeeds only through Redis.
  const connected = () => eventually(() => onEach((app) => app.forgive())).toEqual([204, 204])
  await connected()

  async function expectBothDecided(labels) {
    const counts = await onEach((app) => app.metric('spillway_decisions_total', labels))
    expect(Math.min(...counts), JSON.stringify(labels)).toBeGreaterThan(0)
  }
  return { proxy: clientOf(url), url, redis, instances, onEach, connected, expectBothDecided }
}

/** Calls every kind of route from six clients until `stop`, which resolves to each status, or error, that they saw. */
function startLoad(proxy) {
  const calls = [
    () => proxy.account('pro'),
    () => proxy.summarize('pro', 'Water rose.'),
    () => proxy.send('/v1/usage', keyOf('pro')),
    () => proxy.login('owner', 'wrong'),
    () => proxy.account('free'),
    async () => {
      const response = await proxy.startExport()
      await response.body.cancel()
      return response
    },
  ]
  const seen = []
  let running = true
  const clients = calls.map(async (call) => {
    for (let sent = 0; running && sent < 1000; sent++) {
      seen.push(await call().then(({ status }) => status, String))
      // Paced, so that the address limit doesn't answer everything before the routes are reached.
      await setTimeout(25)
    }
  })
  async function stop() {
    running = false
    await Promise.all(clients)
    return [...new Set(seen)].sort()
  }
  onTestFinished(stop)
  async function continues() {
    const target = seen.length + 100
    await eventually(() => seen.length).toBeGreaterThan(target)
  }
  return { continues, stop }
}

describeWith(['nginx'], 'two instances of the SaaS example behind nginx', ({ nginx }) => {
  describeRedis('on one Redis', () => {
    test('hold every limit of an organisation between them', async () => {
      const { proxy, instances, onEach, expectBothDecided } = await startService(nginx)
      await expectFreeBurst(proxy)
      expect(await statusesOf(70, () => proxy.account('trial'))).toEqual({ 200: 50, 429: 20 })
      expect(await statusesOf(12, () => proxy.login('owner', 'wrong'))).toEqual({ 401: 5, 429: 7 })
      expect(await statusesOf(4, () => proxy.summarize('pro', 'Water rose.'))).toEqual({ 200: 4 })
      expect(await onEach(async (app) => (await app.usage('pro')).tokens.remaining)).toEqual([4_999_984, 4_999_984])
      expect(await statusesOf(4, proxy.startExport)).toEqual({ 200: 2, 429: 2 })

      // The quicker instance may win all ten of the free plan's calls.
      await expectBothDecided({ limiter: 'key', plan: 'free' })
      await expectBothDecided({ limiter: 'key', plan: 'trial', outcome: 'allowed' })
      for (const limiter of ['login.pair', 'tokens', 'exports']) await expectBothDecided({ limiter })

      expect(await instances[0].admin('PUT', 'orgs/pro-org/block')).toBe(204)
      expect((await instances[1].account('pro')).body.blocked).toBe(true)
      expect(await instances[0].admin('DELETE', 'orgs/pro-org/block')).toBe(204)
      await eventually(async () => (await instances[1].account('pro')).status).toBe(200)
      expect(await instances[0].admin('POST', 'orgs/pro-org/grants', { tokens: 16 })).toBe(204)
      expect((await instances[1].usage('pro')).tokens.remaining).toBe(5_000_000)
    })

    test('give a client that forges X-Forwarded-For one allowance', async () => {
      const { proxy, expectBothDecided } = await startService(nginx)
      expect(await statusesOf(520, (n) => proxy.send('/v1/usage', { ...keyOf('pro'), ...forged(n) }))).toEqual({
        200: 500,
        429: 20,
      })
      await expectBothDecided({ limiter: 'address', outcome: 'allowed' })
    })

    // Other systems have only one loopback address.
    test.runIf(process.platform === 'linux')("count by the client's address, not the proxy's", async () => {
      const { url } = await startService(nginx)
      const remaining = []
      for (const localAddress of ['127.0.0.2', '127.0.0.2', '127.0.0.3']) {
        const [response] = await once(get(new URL('/v1/account', url), { localAddress, agent: false }), 'response')
        remaining.push(response.resume().headers['ratelimit-remaining'])
      }
      expect(remaining).toEqual(['499', '498', '499'])
    })

    test('keep metrics and admin out of reach of the proxy', async () => {
      const { proxy } = await startService(nginx)
      expect((await proxy.send('/metrics')).status).toBe(404)
      expect((await proxy.send('/admin/orgs/pro-org/block', {}, undefined, 'DELETE')).status).toBe(404)
    })

    test('answer every request while Redis is killed, and share again once it is back', {
      timeout: 60_000,
    }, async () => {
      const { proxy, redis, onEach, connected } = await startService(nginx)
      const load = startLoad(proxy)
      await load.continues()

      await redis.kill()
      await load.continues()
      for (const limiter of ['address', 'requests', 'login.pair', 'tokens', 'exports']) {
        const counts = await onEach((app) => app.metric('spillway_degraded_total', { limiter }))
        expect(counts[0] + counts[1], limiter).toBeGreaterThan(0)
      }
      await onEach((app) => app.printed('"type":"store-down"'))
      expect(await onEach((app) => app.forgive())).toEqual([503, 503])
      // Each instance now gives a whole quota, and no more. These calls name an address that the load has not spent.
      expect(
        await onEach((app) => statusesOf(55, () => app.send('/v1/account', { ...keyOf('trial'), ...forged(1) }))),
      ).toEqual(Array(2).fill({ 200: 50, 429: 5 }))

      await redis.restart()
      await connected()
      await load.continues()
      expect(await load.stop()).toEqual([200, 401, 429, 503])

      await connected()
      // The new Redis is empty, but has been told what both admitted without it.
      await eventually(async () => (await proxy.usage('trial')).degraded).toBe(false)
      expect(await statusesOf(70, () => proxy.account('trial'))).toEqual({ 429: 70 })
    })

    test('finish an export and free its slot on SIGTERM, while the other serves', async () => {
      const { proxy, instances } = await startService(nginx)
      const running = await instances[0].startExport()
      const [csv] = await Promise.all([running.text(), instances[0].stop()])
      expect(csv).toMatch(/\n10\n$/)
      expect((await proxy.usage('pro')).exports.remaining).toBe(2)
      expect(await statusesOf(10, () => proxy.account('pro'))).toEqual({ 200: 10 })
    })

    test('stop on SIGTERM while Redis is down', async () => {
      const { redis, onEach } = await startService(nginx)
      await redis.kill()
      expect(await onEach(async (app) => (await app.usage('pro')).degraded)).toEqual([true, true])
      await onEach((app) => app.stop())
    })
  })
})
