import { once } from 'node:events'
import { request as httpRequest } from 'node:http'
import { connect } from 'node:http2'
import { onTestFinished } from 'vitest'
import { fastify, frameworks, koaVersions, type Setup, web } from './frameworks.js'

function overHttp1(url: string) {
  return (method, path, headers) => {
    const outgoing = httpRequest(url + path, { method, headers, agent: false })
    const status = new Promise((resolve) => outgoing.on('response', (answer) => resolve(answer.resume().statusCode)))
    return { outgoing, status, hangUp: () => outgoing.destroy() }
  }
}

/** All requests share one connection, and hanging up resets only the request's own stream. */
function overHttp2(url: string) {
  const session = connect(url)
  onTestFinished(() => session.destroy())
  return (method, path, headers) => {
    const abort = new AbortController()
    const outgoing = session
      .request({ ':method': method, ':path': path, ...headers }, { signal: abort.signal })
      .resume()
    const status = new Promise((resolve) => outgoing.on('response', (answer) => resolve(answer[':status'])))
    return { outgoing, status, hangUp: () => abort.abort() }
  }
}

function define(framework, http2: boolean) {
  async function start(setup: Setup) {
    const app = await framework.start({ ...setup, http2 })
    const dial = (http2 ? overHttp2 : overHttp1)(app.url)

    /** Sends a GET, or a POST with a `'whole'` or a `'partial'` JSON body. */
    function send(path = '/', body = undefined) {
      const headers = body ? { 'content-type': 'application/json', 'content-length': 7 } : {}
      const { outgoing, ...call } = dial(body ? 'POST' : 'GET', path, headers)
      // Hanging up is reported to the client as an error.
      outgoing.on('error', () => {})
      const closed = new Promise((resolve) => outgoing.on('close', resolve))
      if (body === 'partial') outgoing.write('{"a"')
      else outgoing.end(body && '{"a":1}')
      return { ...call, closed }
    }

    /** `send`, resolving on arrival. `leave` hangs up, and resolves once the server has seen that. */
    async function open(path = '/', body = undefined) {
      const arrival = once(app.server, 'request')
      const { status, hangUp } = send(path, body)
      const [, response] = await arrival
      const closed = new Promise((resolve) => response.on('close', resolve))
      async function leave() {
        hangUp()
        await closed
      }
      return { status, leave }
    }

    return { handled: app.handled, errors: app.errors, send, open }
  }
  return { name: `${framework.name} over ${http2 ? 'HTTP/2' : 'HTTP/1.1'}`, start }
}

const nestOnFastify = frameworks.find(({ name }) => name === 'Fastify under Nest')

/** Each framework over each protocol that it supports, with a client that can hang up. */
export const protocols = [
  ...frameworks.map((framework) => define(framework, false)),
  ...[fastify, ...koaVersions, ...web, nestOnFastify].map((framework) => define(framework, true)),
]
