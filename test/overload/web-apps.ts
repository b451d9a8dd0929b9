import { PassThrough } from 'node:stream'
import { shed as fetchShed } from '@spillway/fetch'
import { shed as honoShed } from '@spillway/hono'
import { honoVersions, responseOf, serverOf, withNodeCallbacks } from '../http/web-frameworks.js'

/** Gives `tenant` and `route` Node's request too. */
function withShedCallbacks(options, nodeOf) {
  const adapted = withNodeCallbacks(options, nodeOf)
  for (const name of ['tenant', 'route'].filter((name) => typeof options[name] === 'function')) {
    adapted[name] = (...args) => options[name](nodeOf(...args).incoming)
  }
  return adapted
}

/** A handler here cannot take the response over, so what it writes to `response` becomes a streamed body. */
async function answer(handle, request, { incoming }) {
  const body = request.method === 'POST' ? await request.text() : undefined
  let stream: PassThrough | undefined
  const takeOver = () => {
    stream = new PassThrough()
  }
  const text = await handle({ url: incoming.url, body, response: { setHeader: () => stream }, takeOver })
  return responseOf(stream ?? text)
}

const honoApps = honoVersions.map(({ name, Hono, envOf }) => ({
  name,
  answering: (text) => (c) => c.text(text),
  build(options, handle, { around, mounts, http2 }) {
    const app = new Hono().onError((_error, c) => c.text('failed', 500))
    app.use((c, next) => around(c.env.test.incoming, next))
    app.use(...Array(mounts).fill(honoShed(withShedCallbacks(options, (c) => c.env.test))))
    app.all('*', (c) => answer(handle, c.req.raw, c.env.test))
    return serverOf((request, node) => app.fetch(request, envOf(node)), http2)
  },
}))

const fetchApp = {
  name: 'fetch',
  answering: (text) => () => new Response(text),
  build(options, handle, { around, mounts, http2 }) {
    const wrap = fetchShed(withShedCallbacks(options, (_request, node) => node))
    let app = (request, node) => answer(handle, request, node)
    for (let mounted = 0; mounted < mounts; mounted++) app = wrap(app)
    return serverOf((request, node) => around(node.incoming, () => app(request, node)), http2)
  },
}

export const webApps = [...honoApps, fetchApp]
