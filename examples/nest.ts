import { Controller, Get, Module } from '@nestjs/common'
import { APP_GUARD, NestFactory } from '@nestjs/core'
import { RateLimit, RateLimitGuard, RateLimitModule, SkipRateLimit } from '@spillway/nest'

const accounts = new Map([
  ['free-demo-key', { id: 'account-1', plan: 'free' }],
  ['pro-demo-key', { id: 'account-2', plan: 'pro' }],
])

@Controller()
class AppController {
  @Get()
  home(): object {
    return { hello: 'world' }
  }

  // On top of the app-wide limit. The route inherits `apiKey`, so it counts for each account or address.
  @Get('search')
  @RateLimit({ algorithm: 'sliding-window', limit: 5, window: '10s' })
  search(): object {
    return { results: [] }
  }

  @Get('health')
  @SkipRateLimit()
  health(): string {
    return 'ok'
  }
}

@Module({
  imports: [
    RateLimitModule.forRoot({
      // Callers without a known API key, for each address: a burst of 60, then 1 a second.
      algorithm: 'token-bucket',
      // Callers with one, for each account.
      plans: {
        free: [
          { limit: 10, window: '1s', burst: 20 },
          { algorithm: 'fixed-window', limit: 1000, window: '1d' },
        ],
        pro: { limit: 100, window: '1s' },
      },
      apiKey: { lookup: (key) => accounts.get(key) },
    }),
  ],
  controllers: [AppController],
  providers: [{ provide: APP_GUARD, useClass: RateLimitGuard }],
})
class AppModule {}

const app = await NestFactory.create(AppModule, { logger: ['error', 'warn'] })
await app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1')
const url = await app.getUrl()
console.log(`Nest is listening on ${url}`)
console.log(`The sixth gets a 429: for i in 1 2 3 4 5 6; do curl -i ${url}/search; done`)
console.log(`A plan's limits:      curl -i -H 'X-API-Key: pro-demo-key' ${url}/`)
