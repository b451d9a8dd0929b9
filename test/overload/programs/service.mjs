// A service behind `shed`: Express on Node, and a fetch handler on Bun and Deno. The last argument is its settings.
import process from 'node:process'
import { setTimeout as sleep } from 'node:timers/promises'

const { Bun, Deno } = globalThis
const { poolSize = 0, dryRun = false } = JSON.parse(process.argv.at(-1))

let free = poolSize
const waiting = []
const work = {
  sleep,
  spin(ms) {
    for (const end = performance.now() + ms; performance.now() < end; );
  },
  async pool(ms) {
    if (free > 0) free--
    else await new Promise((resolve) => waiting.push(resolve))
    await sleep(ms)
    if (waiting.length > 0) waiting.shift()()
    else free++
  },
}

const heard = { waited: 0, shed: 0, limited: [] }
const observer = {
  workWaited: () => heard.waited++,
  workShed: () => heard.shed++,
  routeChanged: ({ route, limited }) => limited && heard.limited.push(route),
}

const urlOf = (request) => new URL(request.url, 'http://localhost')
const options = {
  dryRun,
  observers: [observer],
  skip: (request) => urlOf(request).pathname === '/heard',
  priority: (request) => Number(urlOf(request).searchParams.get('priority')),
  tenant: (request) => urlOf(request).searchParams.get('tenant') ?? undefined,
}

/** `/pool?ms=200` does 200 ms of that kind of work. */
async function answer(request) {
  const { pathname, searchParams } = urlOf(request)
  await work[pathname.split('/')[1]]?.(Number(searchParams.get('ms')))
  return JSON.stringify(heard)
}

const announce = ({ port }) => console.log(String(port))
if (Bun || Deno) {
  const { shed } = await import('@spillway/fetch')
  const fetch = shed(options)(async (request) => new Response(await answer(request)))
  const address = { hostname: '127.0.0.1', port: 0 }
  if (Bun) announce(Bun.serve({ ...address, fetch }))
  else Deno.serve({ ...address, onListen: announce }, fetch)
} else {
  const [{ shed }, { default: express }] = await Promise.all([import('@spillway/express'), import('express')])
  const app = express().use(shed(options), async (request, response) => response.send(await answer(request)))
  const server = app.listen(0, '127.0.0.1', () => announce(server.address()))
}
