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

    expect(await app.reset('address/127.0.0.1')).toBe(204)
    expect((await app.account('pro')).body).toEqual({ id: 'pro-account', plan: 'pro' })
  })

  test('gives each plan its own burst, and counts them in the metrics', async () => {
    const app = await startSaas()
    await expectFreeBurst(app)
    expect(await statusesOf(30, () => app.account('pro'))).toEqual({ 200: 30 })
    expect(await app.metric('spillway_decisions_total', { limiter: 'requests', plan: 'pro', outcome: 'allowed' })).toBe(
      30,
    )
    await app.printed('"type":"over-limit"')
  })

  test('ends a monthly quota, still shows the usage, and resets for the admin token alone', async () => {
    const app = await startSaas()
    expect(await statusesOf(55, () => app.account('trial'))).toEqual({ 200: 50, 429: 5 })
    for (const token of ['', 'wrong', `${ADMIN_TOKEN}x`])
      expect(await app.reset('requests/trial-account', token)).toBe(401)
    for (const path of ['constructor/trial-account', 'address/nonsense']) expect(await app.reset(path)).toBe(404)
    expect((await app.account('trial')).body['violated-policies']).toEqual(['month'])
    expect((await app.usage('trial')).requests[1]).toMatchObject({ name: 'month', limit: 50, remaining: 0 })

    expect(await app.reset('requests/trial-account')).toBe(204)
    expect((await app.usage('trial')).requests[1].remaining).toBe(50)
  })

  test('locks a name after five failed logins, however it is spelled', async () => {
    const app = await startSaas()
    for (let n = 0; n < 6; n++) expect((await app.login('free-account', 'demo-password')).status).toBe(204)
    expect(await statusesOf(8, (n) => app.login(`${' '.repeat(n)}Free-Account`, 'wrong'))).toEqual({ 401: 5, 429: 3 })
    expect((await app.login('free-account', 'demo-password')).status).toBe(429)
    expect((await app.login('pro-account', 'demo-password')).status).toBe(204)
    expect((await app.login('no-account', 'demo-password')).status).toBe(401)
    expect((await app.login({}, [])).status).toBe(401)

    expect(await app.reset('login/FREE-account')).toBe(204)
    expect((await app.login('free-account', 'demo-password')).status).toBe(204)
  })

  test('reserves the most that a summary can cost, and settles for what it did', async () => {
    const app = await startSaas()
    expect((await app.summarize('trial', 'Water rose. The gate held.')).body).toEqual({
      summary: 'Water rose.',
      words: 7,
    })
    expect((await app.summarize('trial', 5)).status).toBe(400)
    // It would cost 801 of the 993 left, but reserves 1,000.
    expect((await app.summarize('trial', 'Word. '.repeat(800))).status).toBe(429)
    expect((await app.usage('trial')).words[0].remaining).toBe(993)
  })

  test('runs two exports at once, and frees the slot of a client that hangs up', async () => {
    const app = await startSaas()
    const [first, second] = await Promise.all([app.startExport(), app.startExport()])
    expect([first.status, second.status, (await app.startExport()).status]).toEqual([200, 200, 429])
    await first.body.cancel()
    await eventually(async () => (await app.usage('pro')).exports[0].remaining).toBe(1)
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
    expect(await launchSaas().printed('Reset:')).toContain('Bearer $ADMIN_TOKEN"')
  })
})

describeWith(['curl'], "the SaaS example's curl lines", () => {
  test('do what their labels say', async () => {
    const { printed } = await startSaas({ ADMIN_TOKEN: '' })
    const outputs = {
      'Burst:': /^(200 ){10}.*429 /,
      'Quota:': /^(200 ){50}429 429 $/,
      'Lockout:': /^(401 ){5}429 $/,
      'Settle:': /"words":7/,
      'Exports:': /^429 200 200 $/,
      'Usage:': /"remaining":4999993/,
      'Reset:': /^204 $/,
      'Metrics:': /spillway_decisions_total\{/,
    }
    for (const [label, output] of Object.entries(outputs)) {
      const line = (await printed(label)).slice(label.length)
      const { stdout } = await promisify(exec)(line, { env: { ...process.env, no_proxy: '*' } })
      expect(stdout, label).toMatch(output)
    }
  })
})
