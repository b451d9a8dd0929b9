// Serves whole bodies on Bun, with and without a limit, and prints the type and length that a client gets.
import { customStore } from '@spillway/core'
import { rateLimit } from '@spillway/fetch'

const rows = new Map()
const store = customStore({
  read: async (key) => rows.get(key),
  swap: async (key, expected, next) => rows.get(key) === expected && Boolean(rows.set(key, next)),
})
const wrappers = {
  bare: (handler) => handler,
  memory: rateLimit({ limit: 100, key: () => 'key' }),
  shared: rateLimit({ name: 'api', limit: 100, key: () => 'key', store }),
}
const answers = {}
for (const [name, wrap] of Object.entries(wrappers)) {
  answers[name] = []
  for (const body of ['Hello', new Uint8Array(5), Bun.file(process.argv[2])]) {
    const server = Bun.serve({ port: 0, hostname: '127.0.0.1', fetch: wrap(() => new Response(body)) })
    const response = await fetch(server.url)
    const { byteLength } = await response.arrayBuffer()
    answers[name].push([response.headers.get('content-type'), response.headers.get('content-length'), byteLength])
    await server.stop(true)
  }
}
console.log(JSON.stringify(answers))
