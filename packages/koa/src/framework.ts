import { type NodeFramework, nodeFramework } from '@spillway/core/internal'
import type { Context } from 'koa'

export const koa: NodeFramework<Context, Context> = nodeFramework({
  address: (ctx) => ctx.ip,
  rawRequest: (ctx) => ctx.req,
  rawResponse: (ctx) => ctx.res,
  publish(ctx, decision) {
    ctx.state.rateLimit = decision
  },
  app: (ctx) => ctx.app,
  trustsEveryProxy: ({ app }) => app.proxy && !(app.maxIpsCount > 0) && /^x-forwarded-for$/i.test(app.proxyIpHeader),
  proxyRemedy: 'make the app with new Koa({ proxy: true, maxIpsCount: N }), where N is the number of your proxies',
})
