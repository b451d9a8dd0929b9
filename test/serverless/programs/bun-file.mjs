// Serves a file under a slot on Bun, asks for ranges of it, and prints the answers.
import { createLimiter } from '@spillway/core'
import { rateLimit } from '@spillway/fetch'

const limiter = createLimiter({ algorithm: 'concurrency', limit: 5 })
const file = Bun.file(process.argv[2])
const handler = rateLimit({ limiter, key: () => 'key' })(() => new Response(Bun.file(process.argv[2])))
const server = Bun.serve({ port: 0, hostname: '127.0.0.1', fetch: handler })
const whole = await file.text()
const answers = []
for (const range of ['bytes=0-9', 'bytes=-4', 'bytes=5-', 'bytes=9999999-', 'lines=1-2']) {
  const response = await fetch(server.url, { headers: { range } })
  const { status, headers } = response
  const text = await response.text()
  const start = Number(/ (\d+)-/.exec(headers.get('content-range'))?.[1] ?? 0)
  const isRight = whole.startsWith(text, start) && headers.get('content-type').startsWith('text/csv')
  answers.push([status, headers.get('content-range'), text.length, isRight && headers.has('ratelimit-limit')])
}
const unread = await handler(new Request(server.url, { headers: { range: 'bytes=0-' } }))
await Bun.sleep(20)
console.log(JSON.stringify({ answers, held: (await limiter.peek('key')).policies[0].used }))
await unread.body.cancel()
await server.stop(true)
