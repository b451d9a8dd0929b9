import type { IncomingMessage } from 'node:http'
import type { CanActivate, ExecutionContext, WebSocketAdapter } from '@nestjs/common'
import type { ApplicationConfig } from '@nestjs/core'
import { isObservable } from 'rxjs'
import { BRIEF_WAIT_MS, Call, type Refusal, tooMany } from './call.js'
import { asPlatformRequest } from './handshake.js'
import { endingWith } from './message-stream.js'
import { GUARDS, guardsOn, type Method } from './methods.js'
import type { Limit, RouteLimits } from './route-limits.js'
import { Turns } from './turns.js'

/** A client that has left this much unread is sent no more refusals. */
const MOST_UNREAD_BYTES = 1024 * 1024

/** A socket of Socket.IO, which has its `request`, or of ws. */
interface Client {
  readonly request?: IncomingMessage
  readonly bufferedAmount?: number
  on(event: string, listener: (payload: object) => void): unknown
  listenerCount(event: string): number
  send(text: string): void
}

interface Connection {
  readonly origin: object
  readonly turns: Turns
}

/** It travels to the guards as a further argument, just before the pattern that Nest adds. */
class Message {
  // Private, so that logging a message's arguments leaves them out.
  readonly #gateways: Gateways
  readonly #call: Call
  /** Undefined once it has passed its turn on. */
  #turns: Turns | undefined
  readonly overflows: boolean

  constructor(gateways: Gateways, { origin, turns }: Connection) {
    this.#gateways = gateways
    this.#call = new Call(origin)
    this.overflows = turns.isFull
    this.#turns = this.overflows ? undefined : turns
  }

  static of(context: ExecutionContext): Message | undefined {
    return context.getArgs().find((arg) => arg instanceof Message)
  }

  get gateways(): Gateways {
    return this.#gateways
  }

  get call(): Call {
    return this.#call
  }

  /** Runs Nest's guards and handler in this message's turn, and follows them to their end. */
  async run(handle: () => unknown): Promise<unknown> {
    let streams = false
    try {
      const turn = this.#turns?.take()
      if (turn) await turn
      const result = await handle()
      if (!this.#call.isFollowed || !isObservable(result)) return result
      streams = true
      return endingWith(result, this.#call)
    } finally {
      this.passTurn()
      if (!streams) void this.#call.end()
    }
  }

  passTurn(): void {
    this.#turns?.pass()
    this.#turns = undefined
  }
}

// These two stand around the guards of every message. Apps may share a gateway's class, so they hold no app's state.
const firstGuard: CanActivate = { canActivate: (context) => Message.of(context)?.gateways.enter(context) ?? true }
const lastGuard: CanActivate = {
  canActivate(context) {
    Message.of(context)?.passTurn()
    return true
  },
}

/** Limits the messages of an app's gateways, and keeps each connection's in order. */
export class Gateways {
  readonly #connections = new WeakMap<object, Connection>()
  readonly #adapters = new WeakSet<object>()
  readonly #refusals = new WeakSet<object>()
  #limits: RouteLimits | undefined
  #globalGuard: CanActivate | undefined
  #exception: Promise<new (payload: object) => Error> | undefined

  /** Nest binds the gateways before any hook of a module runs, so this must be made with the module. */
  constructor(config: ApplicationConfig, messages: readonly Method[]) {
    for (const { owner, handler } of messages) {
      Reflect.defineMetadata(GUARDS, [firstGuard, ...guardsOn(owner).filter((guard) => guard !== firstGuard)], owner)
      Reflect.defineMetadata(GUARDS, [...guardsOn(handler).filter((guard) => guard !== lastGuard), lastGuard], handler)
    }
    const { getIoAdapter } = config
    config.getIoAdapter = () => {
      const adapter = getIoAdapter.call(config)
      if (adapter && !this.#adapters.has(adapter)) this.#watch(adapter)
      return adapter
    }
  }

  start(limits: RouteLimits, globalGuard: CanActivate | undefined): void {
    this.#limits = limits
    this.#globalGuard = globalGuard
  }

  /** The guard's answer. */
  admit(context: ExecutionContext): true | Promise<true> {
    const message = Message.of(context)
    if (!message) return true
    if (message.overflows) return this.#refuse(tooMany(BRIEF_WAIT_MS), context)
    const charged = message.call.charge(this.#limitsOf(context), context)
    return charged?.then((refusal) => !refusal || this.#refuse(refusal, context)) ?? true
  }

  /** Nest 11 runs no global guard for a gateway, so this runs ours for a limited message that no limit has met yet. */
  enter(context: ExecutionContext): ReturnType<CanActivate['canActivate']> {
    const message = Message.of(context)
    if (message?.overflows) return this.admit(context)
    if (!this.#globalGuard || message?.call.context || this.#limitsOf(context).length === 0) return true
    return this.#globalGuard.canActivate(context)
  }

  #limitsOf(context: ExecutionContext): readonly Limit[] {
    return this.#limits?.of(context.getClass(), context.getHandler()).declared ?? []
  }

  async #refuse(refusal: Refusal, context: ExecutionContext): Promise<never> {
    this.#exception ??= loadWsException()
    const payload = { status: 'error', ...refusal, cause: { pattern: context.switchToWs().getPattern() } }
    this.#refusals.add(payload)
    throw new (await this.#exception)(payload)
  }

  #watch(adapter: WebSocketAdapter): void {
    this.#adapters.add(adapter)
    const { bindClientConnect, bindMessageHandlers } = adapter
    // A socket of ws does not keep its handshake.
    adapter.bindClientConnect = (server, callback) =>
      bindClientConnect.call(adapter, server, (client: Client, ...rest: IncomingMessage[]) => {
        this.#connect(client, rest[0] ?? client.request)
        return callback(client, ...rest)
      })
    adapter.bindMessageHandlers = (client, handlers, transform) => {
      const connection = this.#connect(client, client.request)
      const followed = handlers.map((handler) => ({
        ...handler,
        callback: (data?: unknown, ack?: unknown, ...rest: unknown[]) => {
          const message = new Message(this, connection as Connection)
          return message.run(() => handler.callback(data, ack, ...rest, message))
        },
      }))
      return bindMessageHandlers.call(adapter, client, connection ? followed : handlers, transform)
    }
  }

  #connect(client: Client, handshake: IncomingMessage | undefined): Connection | undefined {
    if (!this.#limits || this.#connections.has(client)) return this.#connections.get(client)
    const origin = asPlatformRequest(this.#limits.platform, handshake?.headers ? handshake : undefined)
    const connection = { origin, turns: new Turns() }
    this.#connections.set(client, connection)
    if (client.bufferedAmount !== undefined && typeof client.on === 'function') this.#forwardRefusals(client)
    return connection
  }

  /** On ws, Nest 11 emits an exception only inside the process. This sends ours as Nest 12 does, unless the app listens. */
  #forwardRefusals(client: Client): void {
    client.on('exception', (data) => {
      if (!this.#refusals.has(data) || client.listenerCount('exception') > 1) return
      if (Number(client.bufferedAmount) < MOST_UNREAD_BYTES) client.send(JSON.stringify({ event: 'exception', data }))
    })
  }
}

/** Only an app with gateways has the package. Inside `try`, a bundler lets it be missing. */
async function loadWsException(): Promise<new (payload: object) => Error> {
  try {
    // Jest has no `import()` by default. The build puts one here for ES modules.
    const websockets: typeof import('@nestjs/websockets') = await require('@nestjs/websockets')
    return websockets.WsException
  } catch (cause) {
    throw new Error('@spillway/nest could not load @nestjs/websockets: install it beside it.', { cause })
  }
}
