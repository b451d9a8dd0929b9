// Only type-checked, as types.ts is.
import { Controller, Get, Module } from '@nestjs/common'
import { APP_GUARD } from '@nestjs/core'
import type { Decision } from '@spillway/core'
import { RateLimit, RateLimitGuard, RateLimitModule, SkipRateLimit } from '@spillway/nest'
import type { Request } from 'express'

@Controller()
@SkipRateLimit()
class Routes {
  @Get()
  @RateLimit({ limit: 1 })
  root(request: Request): Decision | undefined {
    // @ts-expect-error
    request.rateLimit?.missing
    return request.rateLimit
  }
}

// @ts-expect-error
RateLimitModule.forRoot({ algorithm: 'none' })

@Module({
  imports: [RateLimitModule.forRoot({ limit: 1 })],
  providers: [{ provide: APP_GUARD, useClass: RateLimitGuard }],
  controllers: [Routes],
})
export class App {}
