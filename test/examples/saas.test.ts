import { exec } from 'node:child_process'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { describeWith } from './programs.ts'
import {
  ADMIN_TOKEN,
  eventually,
  expectFreeBurst,
  forged,
  keyOf,
  launchSaas,
  startSaas,
  statusesOf,
} from './saas-client.ts'

describe('the SaaS example on the memory store', () => {
  test('limits an address before it checks keys, and trusts no proxy by default', async () => {
    const app = await startSaas()
    expect(await statusesOf(510, (n) => app.send('/v1/account', { ...keyOf(`guess-${n}`), ...forged(n) }))).toEqual({
      401: 500,
      429: 10,
    })
    expect((await app.account('pro')).body['violated-policies']).toEqual(['address'])
    expect((await app.send('/health')).status).toBe(204)

    expect(await app.forgive()).toBe(204)
    expect((await app.account('pro')).body).toMatchObject({ id: 'pro-org', plan: 'pro' })
  })

  test('gives each plan its own burst, and counts them in the metrics', async () => {
    const app = await startSaas()
    await expectFreeBurst(app)
    expect(await statusesOf(30, () => app.account('pro'))).toEqual({ 200: 30 })
    expect(await app.metric('spillway_decisions_total', { limiter: 'key', plan: 'pro', outcome: 'allowed' })).toBe(30)
    await app.printed('"type":"over-limit"')
  })

  test("gives each key its own rate, and charges the organisation only for what a key's rate admits", async () => {
    const app = await startSaas()
    const { 200: admitted } = await statusesOf(20, () => app.account('free'))
    expect(admitted).toBeLessThan(20)
    expect((await app.send('/v1/account', { 'X-API-Key': 'free-demo-key-2' })).status).toBe(200)
    expect((await app.usage('free')).requests.used).toBe(admitted + 1)
  })

  test("ends a monthly quota for all of an organisation's keys, and still shows the usage", async () => {
    const app = await startSaas()
    expect(await statusesOf(55, () => app.account('trial'))).toEqual({ 200: 50, 429: 5 })
    const { body } = await app.send('/v1/account', { 'X-API-Key': 'trial-demo-key-2' })
    expect(body['violated-policies']).toEqual(['requests'])
    expect((await app.summarize('trial', 'Water rose.')).status).toBe(429)
    expect(await app.usage('trial')).toMatchObject({ requests: { used: 50, remaining: 0 }, tokens: { used: 0 } })
  })

  test("renews a quota on the organisation's own date", async () => {
    const app = await startSaas()
    await app.account('trial')
    const before = Date.now()
    const { requests, tokens } = await app.usage('trial')
    const { resetMs } = requests
    // Midnight on the 15th in India is 18:30 UTC on the 14th.
    const today = new Date(before)
    const renewal = [0, 1]
      .map((ahead) => Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + ahead, 14, 18, 30))
      .find((time) => time > before)
    expect(renewal - resetMs).toBeGreaterThanOrEqual(before)
    expect(renewal - resetMs).toBeLessThanOrEqual(Date.now())
    expect(tokens).toMatchObject({ used: 0, renewsAt: new Date(renewal).toISOString() })
  })

  test('lets an operator block an organisation, and lift the block without wiping its usage', async () => {
    const app = await startSaas()
    await statusesOf(3, () => app.account('trial'))
    expect(await app.admin('PUT', 'orgs/trial-org/block')).toBe(204)
    expect(await app.account('trial')).toMatchObject({ status: 429, body: { blocked: true } })
    expect((await app.usage('trial')).blockedMs).toBeGreaterThan(23 * 3_600_000)
    expect((await app.account('pro')).status).toBe(200)

    expect(await app.admin('DELETE', 'orgs/trial-org/block')).toBe(204)
    expect((await app.account('trial')).status).toBe(200)
    expect(await app.usage('trial')).toMatchObject({ blockedMs: 0, requests: { used: 4 } })
  })

  test('lets an operator grant tokens', async () => {
    const app = await startSaas()
    const summarize = async () => (await app.summarize('trial', 'Word. '.repeat(700))).status
    expect([await summarize(), await summarize()]).toEqual([200, 429])
    expect(await app.admin('POST', 'orgs/trial-org/grants', { tokens: 1000 })).toBe(204)
    expect([await summarize(), await summarize()]).toEqual([200, 429])
    expect((await app.usage('trial')).tokens.remaining).toBe(2000 - 2 * 701)
  })

  test("changes nothing for an operator's call with a wrong token or bad input", async () => {
    const app = await startSaas()
    const grants = 'orgs/trial-org/grants'
    for (const token of ['', 'wrong', `${ADMIN_TOKEN}x`])
      expect(await app.admin('POST', grants, { tokens: 5 }, token)).toBe(401)
    for (const tokens of [undefined, 0, -5, 1.5, '5', 1e20])
      expect(await app.admin('POST', grants, { tokens })).toBe(400)
    for (const path of ['orgs/constructor/block', 'lockouts/nonsense/owner'])
      expect(await app.admin('DELETE', path)).toBe(404)
    expect((await app.usage('trial')).tokens.remaining).toBe(1000)
  })

  test("locks a name at one address after five failed logins, however it is spelled, but not at the owner's", async () => {
    const app = await startSaas({ TRUSTED_PROXIES: '127.0.0.1' })
    for (let n = 0; n < 6; n++) expect((await app.login('owner', 'demo-password')).status).toBe(204)
    expect(await statusesOf(70, (n) => app.login(`${' '.repeat(n)}Owner`, 'wrong'))).toEqual({ 401: 5, 429: 65 })
    expect(await app.login('owner', 'demo-password')).toMatchObject({ status: 429, body: { blocked: true } })
    expect((await app.send('/login', forged(1), { username: 'owner', password: 'demo-password' })).status).toBe(204)
    expect((await app.login('nobody', 'demo-password')).status).toBe(401)
    expect((await app.login({}, [])).status).toBe(401)

    expect(await app.admin('DELETE', 'lockouts/127.0.0.1/OWNER')).toBe(204)
    expect((await app.login('owner', 'demo-password')).status).toBe(204)
  })

  test('reserves the most that a summary can cost, then settles and bills what it did', async () => {
    const app = await startSaas()
    const { body, headers } = await app.summarize('trial', 'Water rose. The gate held.')
    expect(body).toEqual({ summary: 'Water rose.', tokens: 7 })
    expect(headers.get('x-ratelimit-remaining-requests')).toBe('49')
    expect(headers.get('x-ratelimit-remaining-tokens')).toBe('795')
    expect(JSON.parse(await app.printed('"bill"'))).toEqual({ type: 'bill', org: 'trial-org', tokens: 7 })

    expect((await app.summarize('trial', 5)).status).toBe(400)
    // It would cost 801 of the 993 left, but reserves 1,000.
    expect((await app.summarize('trial', 'Word. '.repeat(800))).status).toBe(429)
    expect(await app.usage('trial')).toMatchObject({ requests: { used: 1 }, tokens: { used: 7, remaining: 993 } })
  })

  test("makes summaries wait for the vendor's 20 requests a second", async () => {
    const app = await startSaas()
    const began = Date.now()
    expect(await statusesOf(21, () => app.summarize('pro', 'Water rose.'))).toEqual({ 200: 21 })
    expect(Date.now() - began).toBeGreaterThanOrEqual(1000)
  })

  test("holds a summary when the vendor's tokens are spent, and refunds it if its client leaves", async () => {
    const app = await startSaas()
    const text = 'a '.repeat(45_000)
    const used = async () => (await app.usage('pro')).tokens.used
    expect(await statusesOf(4, () => app.summarize('pro', text))).toEqual({ 200: 4 })

    const client = new AbortController()
    const waiting = fetch(new URL('/v1/summaries', app.url), {
      method: 'POST',
      headers: { ...keyOf('pro'), 'Content-Type': 'application/json' },
      body: JSON.stringify({ text }),
      signal: client.signal,
    }).catch((error) => error.name)
    await eventually(used).toBe(5 * 45_200)
    client.abort()
    expect(await waiting).toBe('AbortError')
    await eventually(used).toBe(4 * 45_200)
  })

  test('runs two exports at once, and frees the slot of a client that hangs up', async () => {
    const app = await startSaas()
    const [first, second] = await Promise.all([app.startExport(), app.startExport()])
    expect([first.status, second.status, (await app.startExport()).status]).toEqual([200, 200, 429])
    await first.body.cancel()
    await eventually(async () => (await app.usage('pro')).exports.remaining).toBe(1)
  })

  test.each([
    [{ NODE_ENV: 'production', ADMIN_TOKEN: '' }, 'Error: ADMIN_TOKEN must'],
    [{ ADMIN_TOKEN: 'short' }, 'Error: ADMIN_TOKEN must'],
    [{ TRUSTED_PROXIES: 'true' }, 'Error: TRUSTED_PROXIES must'],
    [{ TRUSTED_PROXIES: '127.0.0.1, 1' }, 'Error: TRUSTED_PROXIES must'],
    [{ PORT: 'http' }, 'Error: PORT must'],
  ])('refuses to start with %o', async (env, message) => {
    await launchSaas(env).printed(message)
  })

  test('does not print a token that it was given', async () => {
    expect(await launchSaas().printed('Grant:')).toContain('Bearer $ADMIN_TOKEN"')
  })
})

describeWith(['curl'], "the SaaS example's curl lines", () => {
  test('do what their labels say', async () => {
    const { printed } = await startSaas({ ADMIN_TOKEN: '' })
    const outputs = {
      'Burst:': /^(200 ){10}.*429 /,
      'Quota:': /^(200 ){50}429 429 $/,
      'Settle:': /x-ratelimit-remaining-tokens: 4999795.*"tokens":7/is,
      'Exports:': /^429 200 200 $/,
      'Block:': /^204 .*"blocked":true/,
      'Unblock:': /^204 $/,
      'Grant:': /^204 $/,
      'Usage:': /"blockedMs":0.*"remaining":5000993/,
      'Lockout:': /^(401 ){5}429 $/,
      'Forgive:': /^204 $/,
      'Metrics:': /spillway_decisions_total\{/,
    }
    for (const [label, output] of Object.entries(outputs)) {
      const line = (await printed(label)).slice(label.length)
      const { stdout } = await promisify(exec)(line, { env: { ...process.env, no_proxy: '*' } })
      expect(stdout, label).toMatch(output)
    }
  })
})
