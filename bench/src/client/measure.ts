import { once, setMaxListeners } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { redisStore } from '@spillway/redis'
import { connect } from '../contenders/redis.js'
import { withRedis } from '../redis-servers.js'
import { table } from '../report/table.js'
import { CONTENDERS } from './contenders.js'
import { DURATION_MS, REQUESTS, SCENARIOS, type Scenario, STORM } from './scenarios.js'
import { possibleCalls, Vendor } from './vendor.js'

const CALLERS = 40
const LATENCY_MS = 30
/** What the guessed limit is, as a multiple of the true one. */
const GUESS = 1.5
/** The calls cost these many tokens, in turn. */
const COSTS = [150, 50, 250, 100, 200, 225, 75]
const AVERAGE_COST = COSTS.reduce((sum, cost) => sum + cost) / COSTS.length
/** A small tenant makes a call this often, and it is in time if it is served before the next. */
const SMALL_EVERY_MS = 3000
const FULL_RATE = 0.85

/** The cells mostly wait, so they all run at once. */
export function measureClients(): Promise<string> {
  return withRedis(1, async (ports) => {
    const names = Object.keys(CONTENDERS)
    const lines = Object.entries(SCENARIOS).map(async ([title, scenario], index) => {
      // Their first bursts would hold each other up.
      await setTimeout(index * 450)
      return [title, ...(await Promise.all(names.map((name) => measureCell(name, scenario, ports))))]
    })
    return table(['vendor', ...names], await Promise.all(lines))
  })
}

async function measureCell(name: string, scenario: Scenario, ports: readonly number[]): Promise<string> {
  const { workers = 1, smallTenants = 0 } = scenario
  const stop = new AbortController()
  const { signal } = stop
  setMaxListeners(0, signal)
  const clients = await Promise.all(Array.from({ length: workers > 1 ? workers : 0 }, () => connect(ports)))
  const guess = { limit: Math.round((GUESS * REQUESTS.limit) / workers), windowMs: REQUESTS.windowMs }
  const calls = await Promise.all(
    Array.from({ length: workers }, (_, index) =>
      CONTENDERS[name]({
        guess,
        signal,
        store: clients[index] && redisStore({ client: clients[index], timeout: '5s' }),
      }),
    ),
  )

  const start = Date.now()
  const vendor = new Vendor(scenario, start)
  const small = { made: 0, inTime: 0 }
  const server = createServer(async (request, response) => {
    const { status, headers } = vendor.answer(Number(request.headers['x-cost']))
    if (status === 200 && Date.now() <= Number(request.headers['x-due'])) small.inTime++
    await setTimeout(LATENCY_MS)
    response.writeHead(status, { ...headers, 'content-length': 0 }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  let made = 0
  const callers = Array.from({ length: scenario.callers ?? CALLERS }, async (_, index) => {
    while (!signal.aborted) {
      // A caller whose call was given up rests a little.
      await calls[index % workers](url, { 'x-cost': `${COSTS[made++ % COSTS.length]}` }).catch(() => setTimeout(100))
    }
  })
  for (let index = 0; index < smallTenants * (DURATION_MS / SMALL_EVERY_MS - 2); index++) {
    await setTimeout(SMALL_EVERY_MS / smallTenants)
    const headers = {
      'x-tenant': `small ${index % smallTenants}`,
      'x-due': `${Date.now() + SMALL_EVERY_MS}`,
      'x-cost': '1',
    }
    small.made++
    calls[0](url, headers).catch(() => {})
  }
  await setTimeout(start + DURATION_MS - Date.now())
  stop.abort()
  await Promise.all(callers)
  server.close().closeAllConnections()
  for (const client of clients) client.disconnect()

  const sent = vendor.calls.filter(({ at }) => at < DURATION_MS)
  if (sent.length === 0) throw new Error(`${name} sent no calls.`)
  const served = sent.filter(({ status }) => status === 200)
  if (smallTenants > 0) return `${small.inTime} of ${small.made} small calls in time`
  if (scenario.isDown) return `${sent.filter(({ status }) => status === 503).length} sent, ${recovery(served)}`
  // Otherwise a client would gain by having its dear calls refused.
  const hasTokens = scenario.limits.some(({ unit }) => unit === 'tokens')
  const worth = hasTokens ? served.reduce((sum, { cost }) => sum + cost / AVERAGE_COST, 0) : served.length
  const through = worth / possibleCalls(scenario, AVERAGE_COST, start, DURATION_MS)
  return `${(100 * through).toFixed(0)}% served, ${(100 * (1 - served.length / sent.length)).toFixed(1)}% refused`
}

/** How long after the storm the first whole window at the full rate begins. */
function recovery(served: Vendor['calls']): string {
  const times = served.map(({ at }) => at - STORM.to).filter((at) => at >= 0)
  const needed = Math.ceil(FULL_RATE * REQUESTS.limit)
  const from = times.find((at, index) => times[index + needed - 1] - at <= REQUESTS.windowMs)
  return from === undefined ? 'not back' : `back in ${(from / 1000).toFixed(1)} s`
}
