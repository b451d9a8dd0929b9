// What proxy.ts and middleware.ts both do. An app may have only one of them, so the test writes each.
import { rateLimit } from '@spillway/fetch'
import { NextResponse } from 'next/server'
import { key, twice } from './limits.js'

const limit = (options, handler) => rateLimit({ ...twice, key, ...options })(handler)

const handlers = {
  '/proxied/nothing': limit({}, () => {}),
  '/proxied/next': limit({}, () => NextResponse.next({ headers: { 'x-runtime': process.env.NEXT_RUNTIME } })),
  '/proxied/login': limit({ count: 'failures' }, () => NextResponse.next()),
}

export const inFront = (request, event) => handlers[request.nextUrl.pathname]?.(request, event)
