const shared = ['decision', 'denials', 'keys', 'options', 'plans', 'routes'].map((name) => `http/${name}`)

/** The files of `npm run test:quick`, by the package that they test. None waits long for real time or a failure. */
export const quickTests = {
  core: [
    'core/address-key',
    'core/likely-mistakes',
    'core/limiter',
    'core/memory-conformance',
    'core/memory-shortcut',
    'core/options',
    'core/run',
    'observers/alerts',
    'observers/dry-run',
    'observers/events',
    'observers/metrics',
  ],
  cli: ['cli/logs-formats'],
  cloudflare: ['workers/store'],
  client: ['client/calls'],
  express: shared,
  fastify: [...shared, 'http/fastify'],
  fetch: [...shared, 'http/fetch'],
  hono: [...shared, 'http/hono'],
  koa: shared,
  nest: shared,
  postgres: ['postgres/format', 'postgres/store'],
  sqlite: ['sqlite/store'],
  redis: ['redis/batching', 'redis/format', 'redis/store'],
}
