import { once } from 'node:events'
import { get as httpGet, type Server } from 'node:http'
import supertest from 'supertest'
import { onTestFinished } from 'vitest'

type Headers = Record<string, string>

export type Client = Awaited<ReturnType<typeof listen>>

/** The header by which a trusted proxy reports its client. */
export const from = (address: string): Headers => ({ 'X-Forwarded-For': address })

/** Serves on a free loopback port, or a Unix socket, until the test ends. */
export async function listen(server: Server, socketPath?: string) {
  server.listen(socketPath ? { path: socketPath } : { host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  onTestFinished(async () => {
    server.close()
    server.closeAllConnections?.()
    await once(server, 'close')
  })
  const url = socketPath ? `http+unix://${encodeURIComponent(socketPath)}` : `http://127.0.0.1:${server.address().port}`
  const request = supertest(url)
  const get = async (path = '/', headers: Headers = {}) => await request.get(path).set(headers)

  /** Sends one GET for each set of headers, in turn. */
  async function statusesOf(requests: Headers[], path = '/'): Promise<number[]> {
    const seen: number[] = []
    for (const headers of requests) seen.push((await get(path, headers)).status)
    return seen
  }

  /** Sends the same GET `count` times, in turn. */
  const statuses = (count: number, path = '/', headers: Headers = {}) => statusesOf(Array(count).fill(headers), path)

  /** Sends a GET whose answer nobody waits for. `leave` hangs up, and resolves once the server has seen that. */
  async function open(path = '/', headers: Headers = {}) {
    const arrival = once(server, 'request')
    const outgoing = httpGet(url + path, { headers, agent: false })
    // Hanging up is reported to the client as an error.
    outgoing.on('error', () => {})
    const [, response] = await arrival
    return {
      async leave() {
        outgoing.destroy()
        if (!response.closed) await once(response, 'close')
      },
    }
  }

  return { server, url, request, get, statuses, statusesOf, open }
}
