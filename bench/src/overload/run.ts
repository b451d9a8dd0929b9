import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { NO_SHEDDER } from '../contenders/shedders.js'
import type { Order, Traffic } from './load.js'
import type { Phase, Service } from './scenarios.js'
import type { Change } from './server.js'

export function measureCapacity(service: Service, slowdown: number): Promise<number> {
  return run(NO_SHEDDER, { service }, [], { slowdown })
}

export function offerLoad(
  contender: string,
  service: Service,
  phases: readonly (Phase & { rate: number })[],
): Promise<Traffic> {
  return run(contender, { service, phases }, phases, {})
}

/** Starts a server and its load, passes on each phase's change as the phase starts, and ends both. */
async function run<Result>(
  contender: string,
  order: Omit<Order, 'port'>,
  changes: readonly Change[],
  atStart: Change,
): Promise<Result> {
  const [server, load] = ['server.js', 'load.js'].map(
    (file): ChildProcess =>
      fork(new URL(file, import.meta.url), [contender], { env: { ...process.env, NODE_ENV: 'production' } }),
  )
  const exits = [server, load].map((child) => once(child, 'exit'))
  try {
    return await new Promise<Result>((resolve, reject) => {
      Promise.race(exits).then(() => reject(new Error(`${contender} failed at ${order.service.title}`)), reject)
      server.once('message', (port) => {
        server.send(atStart)
        load.send({ ...order, port })
      })
      load.on('message', (message: { phase: number } | { result: Result }) => {
        if ('phase' in message) server.send(changes[message.phase])
        else resolve(message.result)
      })
    })
  } finally {
    server.kill()
    load.kill()
    await Promise.all(exits)
  }
}
