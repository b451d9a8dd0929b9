import type { RequestListener } from 'node:http'
import { type CanActivate, Controller, type DynamicModule, Get, type Provider, Res, type Type } from '@nestjs/common'
import { APP_GUARD, NestFactory } from '@nestjs/core'
import type { Response } from 'express'
import { AMPLE, policyOf } from '../allowance.js'
import { BARE } from '../names.js'
import { spillway } from '../spillway.js'
import { type Checkpoints, REMAINING, requirePeer } from './app.js'

const { limit, windowMs } = AMPLE

/** Nest on Express, with the limiter as a global guard. */
export async function createApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const header = name === '@nestjs/throttler' ? `x-${REMAINING}` : REMAINING
  class Routes {
    root(response: Response): void {
      if (checkpoints) checkpoints.after(response.getHeader(header))
      else response.end('ok')
    }
  }
  Res()(Routes.prototype, 'root', 0)
  Get()(Routes.prototype, 'root', { value: Routes.prototype.root })
  Controller()(Routes)

  const imports: DynamicModule[] = []
  const providers: Provider[] = []
  if (checkpoints) {
    const waiting: CanActivate = { canActivate: () => new Promise((pass) => checkpoints.before(() => pass(true))) }
    providers.push({ provide: APP_GUARD, useValue: waiting })
  }
  if (name !== BARE) {
    const [limiter, guard] = await nestLimiter(name)
    imports.push(limiter)
    providers.push({ provide: APP_GUARD, useClass: guard })
  }
  const root = { module: class App {}, imports, providers, controllers: [Routes] }
  const app = await NestFactory.create(root, { logger: ['error'], bodyParser: false })
  await app.init()
  return app.getHttpAdapter().getInstance()
}

async function nestLimiter(name: string): Promise<[DynamicModule, Type]> {
  if (name === '@nestjs/throttler') {
    const { ThrottlerModule, ThrottlerGuard } = requirePeer(name)
    return [ThrottlerModule.forRoot([{ limit, ttl: windowMs }]), ThrottlerGuard]
  }
  if (name === 'hitlimit') {
    const { HitLimitModule, HitLimitGuard } = await import('@joint-ops/hitlimit/nest')
    return [HitLimitModule.register({ limit, window: windowMs, headers: { legacy: false } }), HitLimitGuard]
  }
  const { RateLimitModule, RateLimitGuard } = spillway(name, 'nest')
  return [RateLimitModule.forRoot(policyOf(name, AMPLE)), RateLimitGuard]
}
