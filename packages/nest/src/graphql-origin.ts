// A GraphQL context is the app's own, and need not hold the request. So the request is noted as each context is made.
import type { IncomingMessage } from 'node:http'
import { asPlatformRequest } from './handshake.js'
import type { Platform } from './platform.js'

/** The part of Apollo's and Mercurius's options that matters here. */
export interface DriverOptions {
  path?: string
  prefix?: string
  context?: unknown
  /** Mercurius's. */
  subscription?: boolean | { context?: unknown }
  /** Apollo's. */
  subscriptions?: Record<string, boolean | { context?: unknown; onConnect?: unknown } | undefined>
}

/** Enumerable, so that it survives the copies that servers make of a context. */
const ORIGIN: unique symbol = Symbol('spillway.origin')

export interface GraphqlContext {
  [ORIGIN]?: () => object | undefined
  req?: unknown
  /** Mercurius sets these itself. */
  request?: object
  reply?: { request?: object }
}

/** A context function's first argument: Fastify's request, Apollo's `{ req }`, or the context of graphql-ws. */
type Source = { raw?: object; req?: object; extra?: { request?: object } } | undefined

const fromFirst = ([source]: Source[]): object | undefined =>
  source?.raw ? source : (source?.extra?.request ?? source?.req)

export function notingOrigins(options: DriverOptions): DriverOptions {
  const { context, subscription, subscriptions } = options
  const noted = { ...options, context: noting(context, fromFirst) }
  if (typeof subscription === 'object' && subscription?.context) {
    noted.subscription = { ...subscription, context: noting(subscription.context, ([, request]) => request) }
  }
  const { 'graphql-ws': current, 'subscriptions-transport-ws': legacy } = subscriptions ?? {}
  if (typeof current === 'object' && current?.context) {
    const config = { ...current, context: noting(current.context, fromFirst) }
    noted.subscriptions = { ...noted.subscriptions, 'graphql-ws': config }
  }
  if (legacy) {
    // There, what `onConnect` returns is the context.
    const own = legacy === true ? {} : legacy
    const onConnect = noting(own.onConnect, ([, , connection]) => Reflect.get(connection ?? {}, 'request'))
    noted.subscriptions = { ...noted.subscriptions, 'subscriptions-transport-ws': { ...own, onConnect } }
  }
  return noted
}

/** The HTTP request or the handshake that an operation came by, in the platform's shape. */
export function originOf(platform: Platform, context: GraphqlContext | undefined): object {
  const found = context?.[ORIGIN]?.() ?? context?.reply?.request ?? context?.request
  if (found && 'ip' in found) return found
  return asPlatformRequest(platform, found && 'headers' in found ? (found as IncomingMessage) : undefined)
}

function noting(make: unknown, find: (args: Source[]) => object | undefined): (...args: Source[]) => Promise<unknown> {
  return async (...args) => {
    const made = typeof make === 'function' ? await make(...args) : make
    const context = made === undefined || made === null || made === true ? {} : made
    if (typeof context !== 'object') return context
    // An app may give every operation the same object.
    const isShared = ORIGIN in context || !Object.isExtensible(context)
    const own = isShared ? Object.assign(Object.create(Object.getPrototypeOf(context)), context) : context
    // As a function, so that logging the context does not print the request.
    return Object.assign(own, { [ORIGIN]: () => find(args) })
  }
}
