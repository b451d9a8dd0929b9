import type { Framework } from '@spillway/core/internal'
import type { Context } from 'koa'

export const koa: Framework<Context, Context> = {
  address: (ctx) => ctx.ip,
  rawRequest: (ctx) => ctx.req,
  rawResponse: (ctx) => ctx.res,
  notes: (ctx) => ctx.res,
  setHeader(ctx, name, value) {
    ctx.res.setHeader(name, value)
  },
  publish(ctx, decision) {
    ctx.state.rateLimit = decision
  },
  app: (ctx) => ctx.app,
  trustsEveryProxy: ({ app }) => app.proxy && !(app.maxIpsCount > 0) && /^x-forwarded-for$/i.test(app.proxyIpHeader),
  proxyRemedy: 'make the app with new Koa({ proxy: true, maxIpsCount: N }), where N is the number of your proxies',
}
