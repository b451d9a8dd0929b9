// The service under load, behind one contender. It sends its port, and then takes changes as messages.
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import Fastify from 'fastify'
import { addShedder } from '../contenders/shedders.js'

export interface Change {
  /** How many times longer a query takes from now on. */
  readonly slowdown?: number
  readonly pauseMs?: number
}

const CPU_MS = 5
const QUERY_MS = 50
let freeConnections = 10
let slowdown = 1
const waiting: (() => void)[] = []

function spin(milliseconds: number): string {
  const end = performance.now() + milliseconds
  while (performance.now() < end);
  return 'ok'
}

/** As in a database driver's pool, queries wait in order, and run even if their client has left. */
async function query(): Promise<string> {
  if (freeConnections > 0) freeConnections--
  else await new Promise<void>((resolve) => waiting.push(resolve))
  await setTimeout(QUERY_MS * slowdown)
  const next = waiting.shift()
  if (next) next()
  else freeConnections++
  return 'ok'
}

const app = Fastify()
await addShedder(app, process.argv[2])
app.get('/cpu', () => spin(CPU_MS))
app.get('/pool', query)
app.get('/instant', () => 'ok')
app.get('/40ms', () => setTimeout(40, 'ok'))
app.get('/600ms', () => setTimeout(600, 'ok'))
await app.listen({ host: '127.0.0.1', port: 0 })

process.on('message', (change: Change) => {
  slowdown = change.slowdown ?? slowdown
  if (change.pauseMs) spin(change.pauseMs)
})
process.on('disconnect', () => process.exit())
process.send?.((app.server.address() as AddressInfo).port)
