import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'
import { host } from './servers.ts'

/** A TCP relay to a loopback port, which adds `roundTripMs`. It stops when the test ends. */
export async function startDistantRelay(serverPort: number, roundTripMs: number) {
  const sockets = new Set<Socket>()
  function forward(from: Socket, to: Socket) {
    const later = (action) => setTimeout(action, roundTripMs / 2)
    sockets.add(from)
    // A close follows every error.
    from.on('error', () => {})
    from.on('data', (bytes) => later(() => to.write(bytes)))
    from.on('close', () => later(() => to.destroy()))
  }
  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ host, port: serverPort, noDelay: true })
    forward(client, server)
    forward(server, client)
  }).listen(0, host)
  await once(listener, 'listening')
  onTestFinished(() => {
    listener.close()
    for (const socket of sockets) socket.destroy()
  })
  return { port: listener.address().port }
}
