import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { host } from '../servers.ts'

/** A TCP relay to a loopback port, which can lose a reply or slow them down. It stops when the test ends. */
export async function startRelay(serverPort: number) {
  const sockets = new Set<Socket>()
  let onReplyLost: (() => void) | undefined
  let repliesBeforeLoss = 0
  const silenced = new WeakSet<Socket>()
  let targetPort = serverPort
  let refusing = false
  let held: (() => void)[] | undefined
  let pace: { bytes: number; everyMs: number } | undefined

  function link(socket: Socket, peer: Socket) {
    sockets.add(socket)
    // A close follows every error.
    socket.on('error', () => {})
    socket.on('close', () => {
      sockets.delete(socket)
      peer.destroy()
    })
  }

  const listener = createServer({ noDelay: true }, (client) => {
    if (refusing) return client.destroy()
    const server = connect({ host, port: targetPort, noDelay: true })
    link(client, server)
    link(server, client)
    if (held) held.push(() => silenced.has(client) || client.pipe(server))
    else client.pipe(server)
    server.on('data', async (reply) => {
      if (silenced.has(server)) return
      if (pace) {
        server.pause()
        for (let start = 0; start < reply.length; start += pace.bytes) {
          client.write(await setTimeout(pace.everyMs, reply.subarray(start, start + pace.bytes)))
        }
        return server.resume()
      }
      if (!onReplyLost || repliesBeforeLoss-- > 0) return client.write(reply)
      server.destroy()
      onReplyLost()
      onReplyLost = undefined
    })
  }).listen(0, host)
  await once(listener, 'listening')
  onTestFinished(async () => {
    listener.close()
    for (const socket of sockets) socket.destroy()
    await once(listener, 'close')
  })

  return {
    port: listener.address().port,
    /**
     * The next command runs, but its connection drops in place of the reply. Resolves when that has happened.
     * With `stayDown`, clients cannot connect again until `resume`. `after` lets that many replies through first.
     */
    loseNextReply: ({ stayDown = false, after = 0 } = {}) =>
      new Promise<void>((resolve) => {
        repliesBeforeLoss = after
        onReplyLost = () => {
          refusing = stayDown
          resolve()
        }
      }),
    /** New connections go to another port, as after a change in DNS. Open ones stay where they are. */
    pointTo(port: number) {
      targetPort = port
    },
    /** Open connections carry nothing more, and stay open, as when a firewall forgets them. New ones work. */
    silenceOpenConnections() {
      for (const socket of sockets) silenced.add(socket.unpipe().resume())
    },
    trickle(newPace) {
      pace = newPace
    },
    /** What new connections send waits until `resume`. Open ones go on. */
    holdNewConnections() {
      held = []
    },
    resume() {
      refusing = false
      for (const release of held ?? []) release()
      held = undefined
    },
  }
}
