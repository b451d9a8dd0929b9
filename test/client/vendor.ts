import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** Listens on loopback until the test ends. It takes the test's context, so that tests can run side by side. */
export async function listen({ onTestFinished }, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close().closeAllConnections())
  await once(server, 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

/** Gives the replies in turn, and then 200. Each is `[status, headers, body]`, `'drop'`, or a function of the response. */
export async function vendor(context, ...replies) {
  const seen = []
  const url = await listen(context, async (request, response) => {
    const { method, url: path, headers } = request
    const body = String(await buffer(request))
    const count = seen.push({ method, path, headers, body, at: performance.now() })
    const reply = replies[count - 1] ?? [200]
    if (reply === 'drop') request.socket.destroy()
    else if (typeof reply === 'function') reply(response)
    else response.writeHead(reply[0], reply[1]).end(reply[2] ?? `reply ${count}`)
  })
  return { url, seen }
}

export const refusal = (milliseconds = 5) => [429, { 'retry-after-ms': milliseconds }]
