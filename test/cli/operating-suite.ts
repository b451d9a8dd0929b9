// What the operating subcommands do on any shared store.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { userInfo } from 'node:os'
import { text } from 'node:stream/consumers'
import { createLimiter } from '@spillway/core'
import { listedLimiters, openAdmin } from '@spillway/core/internal'
import { rateLimit } from '@spillway/express'
import express from 'express'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MAIN } from './command.ts'

const patience = { timeout: 15_000, interval: 50 }

/** Ways to run the command with only this environment. A string of arguments is split at its spaces. */
export function commandWith(env: Record<string, string>, { main = MAIN, cwd = undefined } = {}) {
  async function run(args: string, ...more: string[]) {
    const child = spawn(process.execPath, [main, ...args.split(' '), ...more], { env, cwd })
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { code, stdout, stderr }
  }
  async function printed(args: string, ...more: string[]) {
    const { code, stdout, stderr } = await run(args, ...more)
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
    return stdout
  }
  async function refusal(args: string, ...more: string[]) {
    const { code, stdout, stderr } = await run(args, ...more)
    expect({ code, stdout }, stderr).toEqual({ code: 2, stdout: '' })
    expect(stderr).not.toMatch(/^\s+at /m)
    return stderr
  }
  const json = async (args: string, ...more: string[]) => JSON.parse(await printed(args, ...more, '--json'))
  return { run, printed, refusal, json }
}

export function untilListed(store, name: string) {
  return vi.waitUntil(async () => (await listedLimiters(store)).some((listing) => listing.name === name), patience)
}

/** `connection` gives the store's URL for the command, and a store on the same data for the app. */
export function operatingSuite(connection: () => { url: string; store: object; cwd?: string }) {
  /** A running Express app with a limiter of its own name, and the command pointed at its store. */
  async function service(options = {}) {
    const { url, store, cwd } = connection()
    const name = `api-${randomUUID().slice(0, 8)}`
    const policy = { algorithm: 'fixed-window', limit: 3, window: '1h' }
    const shared = { name, store, admin: true, ...policy, plans: { pro: { ...policy, limit: 100 } } }
    const callers = 'apiKey' in options ? {} : { key: (req) => req.query.key, plan: (req) => req.query.plan }
    const server = express()
      .use(rateLimit({ ...shared, ...callers, address: (req) => req.query.address ?? req.ip, ...options }))
      .use((req, res) => res.json(req.rateLimit))
      .listen(0, '127.0.0.1')
    onTestFinished(() => server[Symbol.asyncDispose]())
    await once(server, 'listening')
    await untilListed(store, name)
    async function call(query, headers = {}) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}/?${new URLSearchParams(query)}`, {
        headers,
      })
      return { ...(await response.json()), status: response.status }
    }
    // Asking a limiter of the same name makes the app report at once.
    return {
      name,
      call,
      report: () => createLimiter(shared).admin.top(),
      ...commandWith({ SPILLWAY_STORE: url }, { cwd }),
    }
  }

  /** A limiter without the middleware. */
  async function limiterWith(options) {
    const { url, store, cwd } = connection()
    const name = `jobs-${randomUUID().slice(0, 8)}`
    const limiter = createLimiter({ name, store, admin: true, ...options })
    await untilListed(store, name)
    return { name, limiter, ...commandWith({ SPILLWAY_STORE: url }, { cwd }) }
  }

  test('status lists each limiter with its plans', async () => {
    const plans = { pro: { algorithm: 'fixed-window', limit: 5000, window: 'month' }, staff: [] }
    const { name, printed, json } = await limiterWith({ limit: 10, burst: 20, plans })
    expect(await json('status')).toContainEqual(expect.objectContaining({ name, plans, overrides: 0 }))
    expect(await printed('status')).toMatch(/base .* 10 per 1m, burst 20\npro .* 5,000 per month\nstaff +unlimited/)
  })

  test('an override reaches the account behind an API key, is listed, and is cleared', async () => {
    const { name, call, printed, json } = await service({ apiKey: { lookup: () => ({ id: 'acme' }) } })
    const standing = () => call({}, { 'x-api-key': 'secret' })
    const set = await printed(`override ${name.toUpperCase()} --key acme --limit 1,000 --for`, '2 H')
    expect(set).toMatch(/was: no override\nnow: limit 1,000, until .* UTC/)
    expect(set).toMatch(/base .* 3 per 1h +1,000 per 1h/)
    await vi.waitUntil(async () => (await standing()).limit === 1000, patience)

    const [{ key, setAt, lapsesAt }] = await json(`overrides ${name}`)
    expect([key, Date.parse(lapsesAt) - Date.parse(setAt)]).toEqual(['acme', 7_200_000])
    expect(await printed(`overrides ${name}`)).toMatch(/acme +\(all\) +limit 1,000/)
    expect(await json(`clear-override ${name} --key acme`)).toMatchObject({
      was: { override: { limit: 1000 }, policies: [{ limit: 1000 }, { limit: 1000 }] },
      now: { override: null, policies: [{ limit: 3 }, { limit: 100 }] },
    })
    await vi.waitUntil(async () => (await standing()).limit !== 1000, patience)
  })

  test('an override for a plan leaves the others alone', async () => {
    const { name, call, json } = await service()
    const { was, now } = await json(`override ${name} --plan PRO --limit 0`)
    expect([was.policies, now.policies]).toMatchObject([[{ plan: 'pro', limit: 100 }], [{ plan: 'pro', limit: 0 }]])
    await vi.waitUntil(async () => (await call({ key: randomUUID(), plan: 'pro' })).status === 429, patience)
    expect(await call({ key: 'free' })).toMatchObject({ status: 200, limit: 3 })
  })

  test('peek, grant and reset work on the usage that the app counted', async () => {
    const { name, call, report, printed, json } = await service()
    for (let count = 0; count < 4; count++) await call({ key: 'acme' })
    await report()
    expect(await json(`top ${name}`)).toEqual([{ key: 'acme', cost: 3, denied: 1 }])
    expect(await printed(`peek ${name} acme --plan Pro`)).toMatch(/under plan pro: allowed[\s\S]* 100 +3 +97 /)
    expect(await json(`grant ${name} acme 500`)).toMatchObject({ was: { remaining: 0 }, now: { remaining: 500 } })
    await vi.waitUntil(async () => (await call({ key: 'acme' })).status === 200, patience)
    expect(await printed(`reset ${name} acme`)).toMatch(/499 remaining +0 used, 3 remaining/)
    expect(await call({ key: 'acme' })).toMatchObject({ remaining: 2 })
  })

  test("an address is blocked under the limiter's ipv6Subnet, and unblocked as it is printed", async () => {
    const { name, call, printed, json, refusal } = await service({ ipv6Subnet: 64 })
    expect(await printed(`block ${name} [2001:DB8:0:1::7]:443 1 h`)).toMatch(
      /was: not blocked\nnow: blocked for (1h|59m)/,
    )
    expect((await call({ address: '2001:db8:0:1::8' })).status).toBe(429)
    expect((await call({ address: '2001:db8:0:2::8' })).status).toBe(200)
    expect(await printed(`blocked ${name}`)).toMatch(/^ip:2001:db8:0:1::\/64 +(1h|59m)/m)
    expect(await refusal(`unblock ${name} 2001:db8::/32`)).toContain('by /64')
    const { was, now } = await json(`unblock ${name} ip:2001:db8:0:1::/64`)
    expect([was.blockedMs > 0, now.blockedMs]).toEqual([true, 0])
    await vi.waitUntil(async () => (await call({ address: '2001:db8:0:1::8' })).status === 200, patience)
  })

  test('each key that top prints is safe in a terminal, and names that key when pasted into a shell', async () => {
    const { name, call, report, printed, refusal } = await service()
    const keys = ['a\u001b[2J\nb\u202e', "-it's $HOME ", '\\u0041', '203.0.113.7', 'ip:203.0.113.7']
    for (const key of [...keys, 'x'.repeat(5000)]) await call({ key })
    await report()
    const table = await printed(`top ${name}`)
    expect(table.replaceAll('\n', '')).toMatch(/^[ -~…]+$/)
    const words = table.match(/^.*?(?= +1 +0$)/gm)
    const long = words.find((word) => word.includes('xxx'))
    expect(long.length).toBeLessThan(260)
    expect(await refusal(`peek ${name}`, long.slice(1, -1))).toContain('cut short')

    const found = []
    for (const word of words.filter((word) => word !== long)) {
      const args = (await text(spawn('sh', ['-c', `printf '%s\\n' ${word}`]).stdout)).trimEnd().split('\n')
      const { key, remaining } = JSON.parse(await printed(`peek ${name} --json`, ...args))
      found.push([key, remaining])
    }
    expect(found.sort()).toEqual([...keys.slice(0, -1), '\\ip:203.0.113.7'].map((key) => [key, 2]).sort())
  })

  test('warns of an address that is also a bare key, and of a policy that no plan has', async () => {
    const { name, limiter, run } = await limiterWith({ limit: 10 })
    await limiter.consume('203.0.113.7')
    await limiter.admin.top()
    const { code, stderr } = await run(`override ${name} --key 203.0.113.7 --policy daily --limit 5`)
    expect(code).toBe(0)
    expect(stderr).toContain('add --literal')
    expect(stderr).toContain('No plan has a policy "daily"')
  })

  test('after a deploy, overrides go by the new names, and one without a policy shows as inactive', async () => {
    const { store } = connection()
    const quota = { algorithm: 'fixed-window', limit: 100, window: 'day' }
    const { name, limiter, printed, json, run, refusal } = await limiterWith({ ...quota, plans: { pro: quota } })
    await limiter.admin.override({ limit: 5 }, { key: 'acme' })
    await limiter.admin.override({ limit: 6 }, { plan: 'pro' })
    const policies = [
      { ...quota, name: 'daily' },
      { limit: 10, window: '1s' },
    ]
    const deployed = createLimiter({ name, store, admin: true, policies })
    const isDeployed = (listing) => listing.name === name && Array.isArray(listing.base)
    await vi.waitUntil(async () => (await listedLimiters(store)).some(isDeployed), patience)

    const { stdout } = await run(`overrides ${name}`)
    expect(stdout.split('\n').filter((line) => line.endsWith('inactive'))).toEqual([expect.stringContaining('pro')])
    expect(JSON.parse((await run(`overrides ${name} --json`)).stdout)).toMatchObject([
      { key: 'acme' },
      { inactive: true },
    ])
    expect(await refusal(`override ${name} --key acme --policy dayly --limit 0`)).toMatch(/--policy.*"daily"/)
    expect(await json(`clear-override ${name} --key acme --policy daily`)).toMatchObject({
      was: { override: { limit: 5 } },
    })
    expect(await printed(`clear-override ${name} --plan pro`)).toContain('Cleared the override')
    expect(await deployed.admin.overrides()).toEqual([])
  })

  /** A monthly plan whose period ends in about ten days. */
  const contract = (limit: number) => {
    const anchor = new Date(Math.floor(Date.now() / 1000) * 1000 + 10 * 86_400_000)
    return { algorithm: 'fixed-window', limit, window: 'month', anchor }
  }

  function untilPublished(limiterName: string, count: number) {
    const kinds = connection()
      .store[openAdmin]()
      .table({ kind: 'usages', limiterName, maxEntries: 100, whenFull: 'evict' })
    return vi.waitUntil(async () => (await kinds.read('caller')).entries.length === count, patience)
  }

  test("peek, grant and reset work on a customer's own anchored plan", async () => {
    const { name, limiter, printed, json } = await limiterWith({ limit: 60 })
    const plan = contract(1000)
    await limiter.consume('acme', { plan, cost: 1000 })
    await limiter.consume('other', { plan: { ...plan, limit: 7, anchor: undefined } })
    await untilPublished(name, 1)
    expect(await printed(`peek ${name} acme`)).toMatch(/denied for (10d|9d 23h)[\s\S]* 1,000 +1,000 +0 /)
    expect(await json(`grant ${name} acme 50,000`)).toMatchObject({ plan: 'custom', now: { remaining: 50_000 } })
    expect(await limiter.consume('acme', { plan })).toMatchObject({ allowed: true, remaining: 49_999 })
    expect(await printed(`grant ${name} acme -60,000`)).toContain('Took back 50,000 units')
    expect(await limiter.peek('acme', { plan })).toMatchObject({ allowed: false })
    expect(await printed(`reset ${name} acme`)).toMatch(/1,001 used, 0 remaining +0 used, 1,000 remaining/)
    expect(await limiter.consume('acme', { plan })).toMatchObject({ allowed: true, remaining: 999 })
    expect(await json(`peek ${name} other`)).toMatchObject({ limit: 7, remaining: 6 })
  })

  test("a grant does not guess at a customer's day of renewal, and peek follows a lowered limit", async () => {
    const base = { algorithm: 'fixed-window', limit: 100, window: 'month' }
    const { name, limiter, json, refusal } = await limiterWith(base)
    const plan = contract(1000)
    await limiter.consume('free')
    await limiter.consume('shrunk', { plan, cost: 500 })
    await limiter.consume('shrunk', { plan: { ...plan, limit: 200 } })
    await untilPublished(name, 1)
    expect(await json(`peek ${name} shrunk`)).toMatchObject({ plan: 'custom', allowed: false, limit: 200 })
    await limiter.consume('shrunk', { plan: { ...plan, limit: 0 } })
    expect(await json(`peek ${name} shrunk`)).toMatchObject({ plan: 'custom', allowed: false, limit: 0 })
    expect(await json(`grant ${name} free 5`)).toMatchObject({ plan: 'base', now: { remaining: 104 } })
    expect(await refusal(`grant ${name} acme 5`)).toContain('--plan base')
    await json(`grant ${name} acme 5 --plan`, JSON.stringify(plan))
    const { remaining, resetMs } = await limiter.peek('acme', { plan })
    expect([remaining, Math.round(resetMs / 86_400_000)]).toEqual([1005, 10])
  })

  test("a customer's own policies of every algorithm are read and reset", async () => {
    const { name, limiter, printed, json } = await limiterWith({ limit: 60 })
    const plan = [
      { name: 'bucket', limit: 11, burst: 21, window: '30d' },
      { name: 'leak', algorithm: 'leaky-bucket', limit: 12, window: '30d', maxWait: '30d' },
      { name: 'log', algorithm: 'sliding-window', limit: 13, window: '30d' },
      { name: 'counter', algorithm: 'sliding-window-counter', limit: 14, window: '30d' },
      { name: 'aligned', algorithm: 'fixed-window', limit: 15, window: '3650d', align: true },
      { name: 'slots', algorithm: 'concurrency', limit: 16 },
    ]
    const decision = await limiter.consume('acme', { plan, cost: 2 })
    onTestFinished(decision.release)
    await untilPublished(name, 6)
    const figures = ({ policies }) => policies.map(({ limit, used }) => [limit, used]).sort()
    expect(figures(await json(`peek ${name} acme`))).toEqual(figures(decision))
    expect(await printed(`peek ${name} nobody`)).toContain('it has no usage under them')
    await printed(`reset ${name} acme --plan base`)
    expect((await limiter.peek('acme', { plan })).policies.map(({ used }) => used)).toEqual(Array(6).fill(0))
  })

  test('two operators at once are both in the history, where a reason stays text', async () => {
    const { name, printed, json, refusal } = await limiterWith({ algorithm: 'fixed-window', limit: 10, window: '1h' })
    const reason = `\u001b[2J\r\n  by: root\u009b\u202e${'x'.repeat(900)}.`
    await Promise.all([printed(`grant ${name} acme 50000 --by ada --reason`, reason), printed(`grant ${name} acme 7`)])
    expect(await refusal(`reset ${name} acme --reason`, 'x'.repeat(1001))).toMatch(/--reason cannot be.*1000/)
    const grants = (await json(`history ${name}`)).map(({ units, by, reason }) => [units, by, reason])
    expect(grants.sort()).toEqual([
      [50_000, 'ada', reason],
      [7, userInfo().username, undefined],
    ])
    const changes = ['override --limit 5', 'clear-override', 'block acme 1h', 'unblock acme', 'reset acme']
    await Promise.all(changes.map((change) => printed(`${change.replace(/^\S+/, `$& ${name}`)} --reason why`)))
    const text = await printed(`history ${name}`)
    expect(text).toMatch(/^[ -~\n]+$/)
    expect(text).toMatch(/UTC {2}grant acme 50,000\n {2}by: +ada\n {2}reason: \\u001b.*x\.\n/)
    expect([text.match(/^ {2}by:/gm).length, text.match(/reason: why/g).length]).toEqual([7, 5])
  })

  test('says that a burst stayed when its limit is raised', async () => {
    const { name, limiter, printed } = await limiterWith({ limit: 100, burst: 20, plans: { pro: { limit: 200 } } })
    const raised = await printed(`override ${name} --limit 500`)
    expect(raised.match(/^The burst.*/gm)).toEqual([expect.stringMatching(/plan base stayed at 20.*--burst 100\.$/)])
    expect(await printed(`override ${name} --limit 900 --burst 50`)).not.toContain('The burst')
    await limiter.consume('acme', { plan: { limit: 10, burst: 3, window: '1d' } })
    await untilPublished(name, 1)
    expect(await printed(`override ${name} --key acme --limit 30`)).toContain('plan custom stayed at 3')
  })

  test('a mistake names its cause and changes nothing', async () => {
    const policies = [
      { name: 'second', limit: 5, window: '1s' },
      { name: 'hour', limit: 50, window: '1h' },
    ]
    const { name, limiter, refusal } = await limiterWith({ policies, plans: { pro: { limit: 9, window: '1s' } } })
    expect(await refusal('top nope')).toMatch(new RegExp(`no limiter "nope".*${name}`))
    expect(await refusal(`peek ${name} acme --plan gold`)).toContain('no plan "gold". Use one of: base, pro.')
    expect(await refusal(`override ${name} --limit 5`)).toMatch(/--policy is missing.*"second", "hour"/)
    expect(await refusal(`override ${name} --limit 1.000`)).toContain('--limit cannot be "1.000"')
    expect(await refusal(`override ${name} --plan pro --limit 5 --key`, '')).toContain('key is empty')
    expect(await refusal(`block ${name} acme 60`)).toContain('unit')
    expect(await refusal(`grant ${name} acme 5`)).toContain('needs a fixed window')
    expect(await limiter.admin.overrides()).toEqual([])
    expect(await limiter.admin.blocked()).toEqual([])
  })
}
