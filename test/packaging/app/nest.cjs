// Nest 12 is an ES module, which `require` loads only where Node allows it. So Nest has a program of its own.
const { Controller, Get } = require('@nestjs/common')
const { APP_GUARD, NestFactory } = require('@nestjs/core')
const { RateLimitGuard, RateLimitModule } = require('@spillway/nest')
const { statuses } = require('./statuses.cjs')

class Routes {
  root() {
    return 'ok'
  }
}
Get()(Routes.prototype, 'root', { value: Routes.prototype.root })
Controller()(Routes)

async function start(options, host) {
  const root = {
    module: class App {},
    imports: [RateLimitModule.forRoot(options)],
    providers: [{ provide: APP_GUARD, useClass: RateLimitGuard }],
    controllers: [Routes],
  }
  return (await NestFactory.create(root, { logger: ['error'] })).listen(0, host)
}

statuses({ nest: start }).then((seen) => console.log(JSON.stringify(seen)))
