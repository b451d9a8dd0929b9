import type { RequestListener } from 'node:http'
import { createRequire } from 'node:module'

/** Without types, because the peers' types claim the same names on the request as ours. */
export const requirePeer = createRequire(import.meta.url)

export const REMAINING = 'ratelimit-remaining'

const APPS = {
  Express: () => import('./express.js'),
  Fastify: () => import('./fastify.js'),
  Koa: () => import('./koa.js'),
  Hono: () => import('./hono.js'),
  NestJS: () => import('./nest.js'),
}

export type FrameworkName = keyof typeof APPS

/** Two points in a request's way, on either side of the limiter. */
export interface Checkpoints {
  before(resume: () => void): void
  /** The route was reached, with this `RateLimit-Remaining`. It answers nothing. */
  after(remaining: unknown): void
}

/** An app with one route behind a limiter, which sends `RateLimit-*` headers. Without `checkpoints` it answers 'ok'. */
export async function appOf(
  framework: FrameworkName,
  name: string,
  checkpoints?: Checkpoints,
): Promise<RequestListener> {
  return (await APPS[framework]()).createApp(name, checkpoints)
}
