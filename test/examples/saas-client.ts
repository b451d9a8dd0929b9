import { expect } from 'vitest'
import { startExample, urlIn } from './start-example.ts'

export const ADMIN_TOKEN = 'a-token-that-only-these-tests-use'
export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 50 })
export const keyOf = (plan: string) => ({ 'X-API-Key': `${plan}-demo-key` })

/** Calls the API at `base`. A request that hangs rejects. */
export function clientOf(base: URL) {
  const open = (path, init = {}) => fetch(new URL(path, base), { signal: AbortSignal.timeout(10_000), ...init })
  async function send(path, headers = {}, json = undefined, method = json === undefined ? 'GET' : 'POST') {
    const body = JSON.stringify(json)
    const response = await open(path, { method, body, headers: { 'Content-Type': 'application/json', ...headers } })
    const text = await response.text()
    const isJson = response.headers.get('Content-Type')?.includes('json')
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text }
  }
  return {
    send,
    account: (plan) => send('/v1/account', keyOf(plan)),
    usage: async (plan) => (await send('/v1/usage', keyOf(plan))).body,
    login: (username, password) => send('/login', {}, { username, password }),
    summarize: (plan, text) => send('/v1/summaries', keyOf(plan), { text }),
    /** Resolves at the headers, while the export still runs. */
    startExport: () => open('/v1/export', { headers: keyOf('pro') }),
  }
}

export function launchSaas(env = {}) {
  const defaults = { HOST: '', INTERNAL_HOST: '', INTERNAL_PORT: '0', TRUSTED_PROXIES: '', ADMIN_TOKEN }
  return startExample('saas/main', { ...defaults, ...env })
}

export async function startSaas(env = {}) {
  const { printed } = launchSaas(env)
  const url = urlIn(await printed('listening'))
  const internal = clientOf(urlIn(await printed('Metrics and admin')))
  const pid = Number((await printed('Process')).match(/\d+/)[0])
  async function admin(method, path, json = undefined, token = ADMIN_TOKEN) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {}
    return (await internal.send(`/admin/${path}`, headers, json, method)).status
  }
  return {
    ...clientOf(url),
    url,
    printed,
    admin,
    /** Resets the limits of this address and of the owner's name. On Redis, it succeeds only while Redis is up. */
    forgive: () => admin('DELETE', 'lockouts/127.0.0.1/owner'),
    /** The sum of the series of a metric that have all of `labels`. */
    async metric(name, labels = {}) {
      const parts = Object.entries(labels).map(([label, value]) => `${label}="${value}"`)
      return (await internal.send('/metrics')).body
        .split('\n')
        .filter((line) => line.startsWith(`${name}{`) && parts.every((part) => line.includes(part)))
        .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)
    },
    /** Sends SIGTERM, and resolves once the process has gone. */
    async stop() {
      process.kill(pid, 'SIGTERM')
      await eventually(() => isRunning(pid)).toBe(false)
    },
  }
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Makes `total` calls, ten at a time, and counts the responses by status. */
export async function statusesOf(total: number, call) {
  const counts = {}
  let sent = 0
  async function worker() {
    while (sent < total) {
      const { status } = await call(sent++)
      counts[status] = (counts[status] ?? 0) + 1
    }
  }
  await Promise.all(Array.from({ length: 10 }, worker))
  return counts
}

/** The free plan admits ten at once, and one more for each six seconds that the calls take. */
export async function expectFreeBurst(client) {
  const start = Date.now()
  const counts = await statusesOf(30, () => client.account('free'))
  expect(counts[200]).toBeGreaterThanOrEqual(10)
  expect(counts[200]).toBeLessThanOrEqual(10 + (Date.now() - start) / 6000)
  expect(counts[429]).toBe(30 - counts[200])
}

export const forged = (n: number) => ({ 'X-Forwarded-For': `10.0.${n >> 8}.${n & 255}` })
