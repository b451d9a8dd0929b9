import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import type { Endpoint } from './settings.js'

export interface Listener {
  url: string
  /** Takes no more connections, and gives requests in flight `GRACE_MS` to finish. */
  close(): Promise<void>
}

const GRACE_MS = 10_000

export async function serve(app: RequestListener, { host, port }: Endpoint): Promise<Listener> {
  const server = createServer(app).listen(port, host)
  await once(server, 'listening')
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      // Node closes only the connections that are idle now, and keeps the others alive after their responses.
      const sweep = setInterval(() => server.closeIdleConnections(), 100)
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS)
      await once(server.close(), 'close')
      clearInterval(sweep)
      clearTimeout(deadline)
    },
  }
}
