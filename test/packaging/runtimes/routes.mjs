// The routes that every runtime serves, as functions from a Request to a Response, and the limits in front of them.
import { createLimiter } from '@spillway/core'

const slots = createLimiter({ name: 'slots', algorithm: 'concurrency', limit: 5, lease: '1h' })
const bytes = (text) => new TextEncoder().encode(text)

/** What each waiting handler or stream does next. `/proceed` calls them. */
const waiting = []
let cancelled = 0

/** Stacked, so that each response must show both. */
export const limits = [
  { name: 'hourly', algorithm: 'fixed-window', limit: 1000, window: '1h', headers: 'draft-10' },
  { limiter: slots, key: () => 'all', headers: 'draft-10' },
]
export const twice = { algorithm: 'sliding-window', limit: 2, window: '1h' }
export const oneAtWork = { concurrency: 1, maxWait: '200ms' }

const wait = () => new Promise((resolve) => waiting.push(resolve))

function stream(finish) {
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes('first'))
      waiting.push(() => finish(controller))
    },
    cancel() {
      waiting.length = 0
      cancelled++
    },
  })
  return new Response(body)
}

export const limited = {
  json: () => Response.json({ hello: 'world' }),
  text: () => new Response('<b>text</b>'),
  blob: () => new Response(new Blob(['a,b'], { type: 'text/csv' })),
  redirect: () => Response.redirect('http://127.0.0.1/elsewhere', 307),
  fetched: (request) => fetch(`http://${request.headers.get('host')}/state`),
  throws() {
    throw new Error('broken on purpose')
  },
  slow: () => wait().then(() => new Response('late')),
  stream: () =>
    stream((controller) => {
      controller.enqueue(bytes('last'))
      controller.close()
    }),
  'broken-stream': () => stream((controller) => controller.error(new Error('broken on purpose'))),
}

export async function upload(request) {
  const { length } = await request.text()
  if (request.headers.has('x-wait')) await wait()
  return Response.json({ length })
}

export const unlimited = {
  state: async () =>
    Response.json({ held: 5 - (await slots.peek('all')).remaining, waiting: waiting.length, cancelled }),
  proceed() {
    for (const proceed of waiting.splice(0)) proceed()
    return new Response('ok')
  },
}
