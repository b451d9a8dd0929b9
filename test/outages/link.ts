import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'
import { host } from '../redis/servers.ts'

/** The network between one instance and a loopback port. It goes when the test ends. */
export async function startLink(serverPort: number) {
  const sockets = new Set<Socket>()
  let isCut = false
  let lossAfter: RegExp | undefined

  function cut() {
    isCut = true
    for (const socket of sockets) socket.destroy()
  }

  const listener = createServer({ noDelay: true }, (client) => {
    if (isCut) return client.destroy()
    const server = connect({ host, port: serverPort, noDelay: true })
    let losesReply = false
    for (const [socket, peer] of [
      [client, server],
      [server, client],
    ]) {
      sockets.add(socket)
      // A close follows every error.
      socket.on('error', () => {})
      socket.on('close', () => sockets.delete(socket) && peer.destroy())
    }
    client.on('data', (request) => {
      losesReply ||= lossAfter?.test(request.toString('latin1')) ?? false
      if (losesReply) lossAfter = undefined
      server.write(request)
    })
    server.on('data', (reply) => (losesReply ? cut() : client.write(reply)))
  }).listen(0, host)
  await once(listener, 'listening')
  onTestFinished(() => {
    listener.close()
    cut()
  })

  return {
    port: listener.address().port,
    cut,
    /** Drops the open connections, as a network drops idle ones. New ones work. */
    drop(how: 'silently' | 'with a reset' | 'with a reset on use') {
      for (const socket of sockets) {
        socket.removeAllListeners('data')
        if (how === 'with a reset') socket.resetAndDestroy()
        else if (how === 'with a reset on use') socket.once('data', () => socket.resetAndDestroy())
      }
    },
    isCut: () => isCut,
    restore() {
      isCut = false
    },
    /** The next request that matches runs, and the link is cut in place of its reply. */
    loseReplyTo(pattern: RegExp) {
      lossAfter = pattern
    },
  }
}

/** The same for a SQLite connection. While it is cut, every statement fails as on a disk that has gone. */
export function fileLink(real) {
  let isCut = false
  let lossAfter: RegExp | undefined
  let losesReply = false
  function guarded(sql, run, values = []) {
    if (isCut && !/^(ROLLBACK|PRAGMA busy_timeout =)/.test(sql)) throw new Error('disk I/O error')
    losesReply ||= lossAfter?.test(values.join()) ?? false
    const result = run()
    if (!losesReply || sql !== 'COMMIT') return result
    ;[isCut, losesReply, lossAfter] = [true, false, undefined]
    throw new Error('disk I/O error')
  }
  function prepare(sql) {
    const statement = real.prepare(sql)
    const method =
      (name) =>
      (...values) =>
        guarded(sql, () => statement[name](...values), values)
    return { run: method('run'), all: method('all') }
  }
  return {
    database: { exec: (sql) => guarded(sql, () => real.exec(sql)), prepare },
    cut() {
      isCut = true
    },
    isCut: () => isCut,
    restore() {
      isCut = false
    },
    loseReplyTo(pattern: RegExp) {
      lossAfter = pattern
    },
  }
}
