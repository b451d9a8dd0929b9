import { ServerResponse } from 'node:http'
import { setImmediate, setTimeout } from 'node:timers/promises'
import Fastify from 'fastify'
import { addShedder } from '../contenders/shedders.js'
import type { Round } from './calls.js'
import { requestFrom } from './http.js'

const AT_ONCE = 50
const BATCHES = 10
const MAX_REPEATS = 10
const RECOVERY_MS = 300

/** Nanoseconds a request from just before a shedder until the route has sent its headers, with no overload. */
export async function shedding(name: string, _settings: object): Promise<Round> {
  let waiting: (() => void)[] = []
  let arrived = 0
  const app = Fastify()
  app.addHook('onRequest', (_request, _reply, done) => void waiting.push(done))
  await addShedder(app, name)
  app.get('/', (_request, reply) => {
    reply.raw.writeHead(204)
    arrived++
  })
  await app.ready()

  /** Gives no time for a batch in which a request was held back, as may happen when the machine stalls. */
  async function batch(): Promise<number | undefined> {
    waiting = []
    arrived = 0
    const responses = Array.from({ length: AT_ONCE }, () => {
      const request = requestFrom('192.0.2.1')
      // Only a pipelined response has no socket.
      return Object.assign(new ServerResponse(request), { socket: request.socket })
    })
    for (const response of responses) app.routing(response.req, response)
    await setImmediate()
    const start = performance.now()
    for (const resume of waiting) resume()
    const milliseconds = performance.now() - start
    const passedAtOnce = arrived === AT_ONCE
    if (!passedAtOnce) await setTimeout(RECOVERY_MS)
    for (const response of responses) response.end().emit('close')
    return passedAtOnce ? milliseconds : undefined
  }

  return async () => {
    let milliseconds = 0
    let repeats = 0
    for (let batches = 0; batches < BATCHES + repeats; batches++) {
      // A loop that never rests is overloaded. The first batch after a rest finds the processor cold, and is not timed.
      await setTimeout(2)
      await batch()
      const taken = await batch()
      if (taken !== undefined) milliseconds += taken
      else if (++repeats > MAX_REPEATS) throw new Error(`${name} keeps holding requests back with no overload`)
    }
    if (repeats > 0) console.error(`${name} held requests back in ${repeats} of ${BATCHES + repeats} batches`)
    return (milliseconds * 1e6) / (BATCHES * AT_ONCE)
  }
}
