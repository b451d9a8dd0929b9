import { once } from 'node:events'
import { connect, type Socket } from 'node:net'

export type Outcome = 'served' | 'shed' | 'timed out' | 'failed'

export const PATIENCE_MS = 1000

/** Just enough HTTP over raw loopback sockets, so that the load takes little CPU from the server. */
export class Client {
  readonly #idle: Socket[] = []
  readonly #port: number
  readonly #keepAlive: boolean

  constructor(port: number, keepAlive: boolean) {
    this.#port = port
    this.#keepAlive = keepAlive
  }

  async openConnections(count: number): Promise<void> {
    while (this.#idle.length < count) {
      const socket = this.#connect()
      await once(socket, 'connect')
      this.#idle.push(socket)
    }
  }

  /** Hangs up if the whole answer has not come within `PATIENCE_MS` of `plannedAt`. */
  get(path: string, header: string, plannedAt: number): Promise<Outcome> {
    let idle = this.#idle.pop()
    while (idle?.destroyed) idle = this.#idle.pop()
    const socket = idle ?? this.#connect()
    const deadline = plannedAt + PATIENCE_MS
    return new Promise((resolve) => {
      let received = ''
      const end = (outcome: Outcome): void => {
        clearTimeout(timer)
        socket.off('data', onData).off('close', onClose)
        if (this.#keepAlive && (outcome === 'served' || outcome === 'shed')) this.#idle.push(socket)
        else socket.destroy()
        resolve(outcome)
      }
      const onClose = (): void => end('failed')
      const onData = (chunk: Buffer): void => {
        received += chunk.toString('latin1')
        if (!isWhole(received)) return
        if (performance.now() > deadline) end('timed out')
        else if (received.startsWith('HTTP/1.1 200')) end('served')
        else end(received.startsWith('HTTP/1.1 503') ? 'shed' : 'failed')
      }
      const timer = setTimeout(end, Math.max(0, deadline - performance.now()), 'timed out')
      const headers = `${header}${this.#keepAlive ? '' : 'Connection: close\r\n'}`
      socket.on('data', onData).on('close', onClose).write(`GET ${path} HTTP/1.1\r\nHost: bench\r\n${headers}\r\n`)
    })
  }

  #connect(): Socket {
    // 'close' follows every error, and fails the request.
    return connect({ host: '127.0.0.1', port: this.#port, noDelay: true }).on('error', () => {})
  }
}

function isWhole(response: string): boolean {
  const headEnd = response.indexOf('\r\n\r\n')
  if (headEnd < 0) return false
  const length = /^content-length: (\d+)/im.exec(response)
  return length ? response.length >= headEnd + 4 + Number(length[1]) : response.endsWith('0\r\n\r\n')
}
