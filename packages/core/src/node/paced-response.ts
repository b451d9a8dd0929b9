import { EventEmitter } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Transform } from 'node:stream'
import { guarded } from '../awaitable.js'
import { whenClosed } from './response-end.js'

type Method = (...args: unknown[]) => unknown

const BODILESS_STATUSES = [204, 304]
const LISTENER_METHODS = ['on', 'addListener', 'off', 'removeListener'] as const

/**
 * Sends a response's body through `stream`, whoever writes it and however. The response's methods are wrapped, as
 * compression middleware wraps them, so the two work in either order.
 */
export function routeBodyThrough(stream: Transform, request: IncomingMessage, response: ServerResponse): void {
  const write = response.write.bind(response) as Method
  const end = response.end.bind(response) as Method
  let bypassed = false
  let started = false
  let ended = false

  function start(): void {
    started = true
    // As on any response, the first write fixes the headers.
    if (!response.headersSent) response.writeHead(response.statusCode)
  }

  response.write = ((...args: unknown[]) => {
    bypassed ||= !started && BODILESS_STATUSES.includes(response.statusCode)
    if (bypassed) return write(...args)
    const callback = args.find(isFunction)
    if (ended) {
      if (callback) process.nextTick(callback, writeAfterEnd())
      return false
    }
    start()
    // The callback tells the writer that it may reuse its buffer, but comes before the socket has taken the bytes.
    if (callback && args[0] instanceof Uint8Array) args[0] = Buffer.from(args[0])
    return Reflect.apply(stream.write, stream, args)
  }) as ServerResponse['write']

  response.end = ((...args: unknown[]) => {
    const [chunk, encoding] = args.filter((argument) => !isFunction(argument)) as [Buffer?, BufferEncoding?]
    const callback = args.find(isFunction)
    bypassed ||= !started && (!chunk || BODILESS_STATUSES.includes(response.statusCode))
    if (bypassed) end(...args)
    else if (!ended) {
      if (chunk && !started) declareLength(response, Buffer.byteLength(chunk, encoding))
      start()
      if (callback) response.once('finish', callback)
      stream.end(chunk || undefined, encoding as BufferEncoding)
    }
    ended = true
    return response
  }) as ServerResponse['end']

  const flushIfAsked = deferFlushes(response)
  // What Node would have thrown to the handler has nobody to catch it by now.
  const fail = (error: unknown): unknown => response.destroy(error as Error)
  function send(slice: Buffer): void {
    if (write(slice) === false) stream.pause()
    flushIfAsked()
  }
  stream.on('data', (slice) => guarded(() => send(slice), fail))
  response.on('drain', () => stream.resume())
  stream.on('end', () => guarded(end, fail))
  stream.on('error', fail)
  whenClosed(request, response, () => {
    bypassed = true
    stream.destroy()
  })

  // Writers now fill the stream, so it is the stream that must tell them when to go on.
  for (const method of LISTENER_METHODS) {
    const original = response[method].bind(response) as Method
    const redirected = stream[method].bind(stream) as Method
    response[method] = (event: string | symbol, listener: unknown): ServerResponse => {
      if (event === 'drain') redirected(event, listener)
      else original(event, listener)
      return response
    }
  }
  Object.defineProperty(response, 'writableNeedDrain', { configurable: true, get: () => stream.writableNeedDrain })
  // A serverless wrapper, whose socket is a plain object, would take this to mean that it has the whole body.
  if (request.socket instanceof EventEmitter) {
    Object.defineProperty(response, 'writableEnded', { configurable: true, get: () => ended })
  }
}

/** Compression middleware adds `flush`, which a handler calls before its bytes have got that far. */
function deferFlushes(response: ServerResponse & { flush?: () => void }): () => void {
  const flush = response.flush?.bind(response)
  let asked = false
  if (flush) {
    response.flush = (): void => {
      asked = true
      flush()
    }
  }
  return () => asked && flush?.()
}

function isFunction(argument: unknown): argument is Method {
  return typeof argument === 'function'
}

function writeAfterEnd(): Error {
  return Object.assign(new Error('write after end'), { code: 'ERR_STREAM_WRITE_AFTER_END' })
}

/** Node would do this for a body that is given whole, but it only gets to see slices. */
function declareLength(response: ServerResponse, bytes: number): void {
  const framed = ['Content-Length', 'Transfer-Encoding', 'Trailer'].some((name) => response.hasHeader(name))
  if (!response.headersSent && !framed) response.setHeader('Content-Length', bytes)
}
