import { Server, type Socket } from 'node:net'
import { checkSubnet, NO_ADDRESS_KEY, toAddressKey } from '../addresses/address.js'
import { compileAllowList } from '../addresses/allow-list.js'
import { andThen } from '../awaitable.js'
import { invalidArgument } from '../errors.js'
import type { Decision } from '../limiter/decision.js'
import { engineFrom, LIMITER_SOURCE_OPTIONS, type LimiterSource } from '../limiter/limiter-source.js'
import { checkOptionNames } from '../options/checks.js'
import { checkSignal, onShutdown, type ShutdownOptions } from '../shutdown.js'
import { perProcessStore } from '../stores/memory/not-shared.js'
import { after } from '../timer.js'

export interface ConnectionOptions extends LimiterSource, ShutdownOptions {
  /** Addresses and CIDR ranges that are not limited. */
  allowList?: readonly string[] | undefined
  /** The length of the IPv6 prefix that counts as one client. Default 56. */
  ipv6Subnet?: number | undefined
}

/**
 * Limits each address's new connections, and with a `concurrency` policy its open ones, on a net, tls, http, https or
 * http2 server. The rest are closed before the server does any work for them.
 *
 * @example limitConnections(server, { policies: [{ limit: 20, window: '1s' }, { algorithm: 'concurrency', limit: 50 }] })
 */
export function limitConnections(server: Server, options: ConnectionOptions = {}): void {
  if (!(server instanceof Server)) {
    throw invalidArgument(
      'server',
      server,
      "give a Node server, such as the result of app.listen() or Fastify's app.server",
    )
  }
  checkOptionNames(options, [...LIMITER_SOURCE_OPTIONS, 'allowList', 'ipv6Subnet', 'signal'])
  const isAllowListed = compileAllowList(options.allowList)
  const ipv6Subnet = checkSubnet(options.ipv6Subnet)
  const signal = checkSignal(options.signal)
  // Connections use up this process, so counting them here alone is no mistake.
  const { name = 'default', store = perProcessStore() } = options
  const ownsStore = options.limiter === undefined && options.store === undefined
  const engine = engineFrom(ownsStore ? { ...options, name, store } : options)

  // TLS and HTTP start in listeners of this event, and a listener cannot hold back the others.
  const emit: (event: string | symbol, ...args: unknown[]) => boolean = server.emit.bind(server)
  server.emit = (event: string | symbol, ...args: unknown[]): boolean => {
    const socket = args[0] as Socket
    if (event !== 'connection' || isAllowListed(socket.remoteAddress)) return emit(event, ...args)
    const key = toAddressKey(socket.remoteAddress, ipv6Subnet) ?? NO_ADDRESS_KEY
    socket.on('error', drop).on('end', drop)
    andThen(engine.consume(key, engine.plans.base, 1), (decision) =>
      act(decision, socket, signal, () => emit(event, socket)),
    )
    return true
  }
}

function act(decision: Decision, socket: Socket, signal: AbortSignal | undefined, handOver: () => void): void {
  if (!decision.allowed || socket.destroyed) {
    socket.destroy()
    void decision.release()
    return
  }
  socket.once('close', decision.release)
  const admit = (): void => {
    if (socket.destroyed) return
    socket.off('error', drop).off('end', drop)
    handOver()
  }
  if (decision.delayMs === 0) {
    admit()
    return
  }
  const stopWatchingShutdown = onShutdown(signal, () => {
    socket.destroy()
    void decision.settle(0)
  })
  const cancelDelay = after(decision.delayMs, () => {
    stopWatchingShutdown()
    admit()
  })
  socket.once('close', cancelDelay).once('close', stopWatchingShutdown)
}

/** Until the server has the socket, a reset would end the process, and the server would never hear of a hang-up. */
function drop(this: Socket): void {
  this.destroy()
}
