import { ServerResponse } from 'node:http'
import { setTimeout } from 'node:timers/promises'
import Fastify from 'fastify'
import { addShedder } from '../contenders/shedders.js'
import { checkAdmitted, type Round } from './calls.js'
import { requestFrom } from './http.js'

const AT_ONCE = 50
const BATCHES = 40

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

  async function batch(): Promise<number> {
    waiting = []
    arrived = 0
    const responses = Array.from({ length: AT_ONCE }, () => new ServerResponse(requestFrom('192.0.2.1')))
    for (const response of responses) app.routing(response.req, response)
    // A loop that never rests is overloaded.
    await setTimeout(2)
    const start = performance.now()
    for (const resume of waiting) resume()
    const milliseconds = performance.now() - start
    checkAdmitted(arrived, AT_ONCE)
    for (const response of responses) response.end().emit('close')
    return milliseconds
  }

  return async () => {
    let milliseconds = 0
    for (let batches = 0; batches < BATCHES; batches++) milliseconds += await batch()
    return (milliseconds * 1e6) / (BATCHES * AT_ONCE)
  }
}
