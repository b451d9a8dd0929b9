// The load, in a process of its own. It takes one order, says when each phase starts, and sends what came of it.
import { setTimeout } from 'node:timers/promises'
import { randomFrom } from '../random.js'
import { Client, type Outcome } from './client.js'
import type { Service } from './scenarios.js'

/** Without `phases`, the order is to measure capacity. */
export interface Order {
  readonly port: number
  readonly service: Service
  readonly phases?: readonly { readonly seconds: number; readonly rate: number }[]
}

export interface Sample {
  readonly phase: number
  /** The planned arrival, in seconds from the start of its phase. */
  readonly second: number
  readonly important: boolean
  readonly outcome: Outcome
  readonly latencyMs: number
}

export interface Traffic {
  readonly samples: readonly Sample[]
  /** The share of one core that the load took. */
  readonly cpu: number
}

const CAPACITY_CLIENTS = 20
const CAPACITY_WARM_UP_MS = 600
const CAPACITY_MS = 2000

/** Seeded, so that every contender meets the same arrivals. */
const random = randomFrom(20_240_607)

/** Poisson arrivals, which never wait for an answer. */
async function offer(
  client: Client,
  { paths, keepAlive, importantShare = 0.2, byTenant }: Service,
  phases: Order['phases'] & object,
): Promise<Traffic> {
  if (keepAlive) await client.openConnections(1.2 * Math.max(...phases.map(({ rate }) => rate)))
  const samples: Promise<Sample>[] = []
  const cpuBefore = process.cpuUsage()
  const start = performance.now()
  let phaseStart = start
  for (const [phase, { seconds, rate }] of phases.entries()) {
    process.send?.({ phase })
    const gap = (): number => -Math.log(random()) / rate
    for (let second = gap(); second < seconds; second += gap()) {
      const plannedAt = phaseStart + second * 1000
      while (performance.now() < plannedAt) await setTimeout(Math.max(1, plannedAt - performance.now()))
      const important = random() < importantShare
      const header = important ? `${byTenant ? 'Tenant' : 'Important'}: 1\r\n` : ''
      const answer = client.get(paths[Math.floor(random() * paths.length)], header, plannedAt)
      samples.push(
        answer.then((outcome) => ({ phase, second, important, outcome, latencyMs: performance.now() - plannedAt })),
      )
    }
    phaseStart += seconds * 1000
  }
  const { user, system } = process.cpuUsage(cpuBefore)
  const cpu = (user + system) / 1000 / (performance.now() - start)
  return { samples: await Promise.all(samples), cpu }
}

/** Requests a second, for clients that each ask again as soon as they are answered. */
async function capacity(client: Client, { paths, keepAlive }: Service): Promise<number> {
  // A busy server accepts one connection in each turn of its event loop, so the last would time out.
  if (keepAlive) await client.openConnections(CAPACITY_CLIENTS)
  const from = performance.now() + CAPACITY_WARM_UP_MS
  const answeredAt: number[] = []
  async function keepAsking(): Promise<void> {
    while (performance.now() < from + CAPACITY_MS) {
      const outcome = await client.get(paths[0], '', performance.now())
      if (outcome !== 'served') throw new Error(`A request ${outcome} while capacity was measured`)
      answeredAt.push(performance.now())
    }
  }
  await Promise.all(Array.from({ length: CAPACITY_CLIENTS }, keepAsking))
  // Answers come in bursts, so a fixed window would cut one. Each client's last answer is a whole round after another.
  const rounds = Math.floor(answeredAt.filter((time) => time >= from).length / CAPACITY_CLIENTS) - 1
  const [first, last] = [-1 - (rounds + 1) * CAPACITY_CLIENTS, -1 - CAPACITY_CLIENTS].map((at) => answeredAt.at(at))
  return (rounds * CAPACITY_CLIENTS * 1000) / (Number(last) - Number(first))
}

process.on('disconnect', () => process.exit())
process.once('message', async ({ port, service, phases }: Order) => {
  const client = new Client(port, service.keepAlive)
  process.send?.({ result: await (phases ? offer(client, service, phases) : capacity(client, service)) })
})
