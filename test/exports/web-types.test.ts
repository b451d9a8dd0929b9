import { expect, test } from 'vitest'
import { typeErrors } from '../docs/type-check.js'

const HONO = `
import { rateLimit, shed } from '@spillway/hono'
import { Hono } from 'hono'

type Env = { Variables: { user: { id: string } } }
const app = new Hono<Env>().use(shed()).use(rateLimit<Env>({ key: (c) => c.get('user').id }))
app.get('/:id', rateLimit({ handler: (c) => c.text('wait') }), (c) => {
  const id: string = c.req.param('id')
  const left: number | undefined = c.get('rateLimit')?.remaining
  // @ts-expect-error
  c.get('rateLimit')?.colour
  return c.json([id, left, c.get('user').id])
})
// @ts-expect-error
rateLimit<Env>({ key: (c) => c.get('user').name })
`

const FETCH = `
import { rateLimit, shed } from '@spillway/fetch'

declare class NextRequest extends Request { nextUrl: URL }
type Context = { params: Promise<{ id: string }> }
type Route = (request: NextRequest, context: Context) => Promise<Response>

const limit = rateLimit({ key: (request) => request.headers.get('x-user'), cost: () => 1, count: (status) => status < 400 })
export const GET: Route = shed()(limit(async (request: NextRequest, { params }: Context) => Response.json([request.nextUrl, await params])))
export const plain: Promise<Response> = limit((request) => new Response(request.url))(new Request('http://localhost'))
// @ts-expect-error
limit((_request: Request, _context: Context) => new Response())(new Request('http://localhost'), 5)

const byId = rateLimit({ key: async (_request: NextRequest, { params }: Context) => (await params).id })
export const POST: Route = byId(async (request, { params }) => Response.json([request.nextUrl, (await params).id]))
export const PUT: Route = byId(() => new Response())
export const upgrade = limit((request) => (request.headers.has('upgrade') ? undefined : new Response()))
rateLimit({ limits: { user: { key: (request, server) => server.name + request.url } } })
// @ts-expect-error
limit(() => 'text')
// @ts-expect-error
rateLimit({ limit: '5' })
`

test('the Hono and fetch adapters keep the types of handlers and their arguments', () => {
  const files = [
    { name: 'hono.ts', code: HONO },
    { name: 'fetch.ts', code: FETCH },
  ]
  expect(typeErrors('web-types', files)).toEqual([])
})
