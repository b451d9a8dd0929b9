// Runs an app to which the packages of GraphQL and gateways look absent, and prints which of them the adapter asked for.
const Module = require('node:module')
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs')
const { tmpdir } = require('node:os')
const { join } = require('node:path')

const OPTIONAL = /graphql|apollo|mercurius|websockets|socket\.io|platform-ws|^ws$/
const folder = mkdtempSync(join(tmpdir(), 'spillway-nest-'))
const log = join(folder, 'asked')
writeFileSync(log, '')

// Its text also runs in the thread of the import hooks.
function refuseOptional(name, parent, optional, log, fs) {
  if (name.startsWith('.') || name.includes(':') || !optional.test(name)) return
  if (/packages[\\/]nest[\\/]dist/.test(parent ?? '')) fs.appendFileSync(log, `${name}\n`)
  throw Object.assign(new Error(`Cannot find package '${name}'`), { code: 'ERR_MODULE_NOT_FOUND' })
}

const { require: original } = Module.prototype
Module.prototype.require = function (name) {
  refuseOptional(name, this.filename, OPTIONAL, log, process.getBuiltinModule('node:fs'))
  return original.call(this, name)
}
const { Controller, Get } = require('@nestjs/common')
const { APP_GUARD, NestFactory } = require('@nestjs/core')
const { ExpressAdapter } = require('@nestjs/platform-express')

const hooks = `import fs from 'node:fs'
  ${refuseOptional}
  export function resolve(name, context, next) {
    refuseOptional(name, context.parentURL, ${OPTIONAL}, ${JSON.stringify(log)}, fs)
    return next(name, context)
  }`
Module.register(`data:text/javascript,${encodeURIComponent(hooks)}`)
const { RateLimit, RateLimitGuard, RateLimitModule } = require('@spillway/nest')

class Home {
  home() {}
}
for (const decorate of [Get(), RateLimit({ limit: 1, window: '1h' })])
  decorate(Home.prototype, 'home', { value: Home.prototype.home })
Controller()(Home)

async function main() {
  const providers = [{ provide: APP_GUARD, useClass: RateLimitGuard }]
  const root = { module: class App {}, imports: [RateLimitModule.forRoot()], controllers: [Home], providers }
  const app = await NestFactory.create(root, new ExpressAdapter(), { logger: false, forceCloseConnections: true })
  await app.listen(0, '127.0.0.1')
  const url = await app.getUrl()
  const statuses = [(await fetch(url)).status, (await fetch(url)).status]
  await app.close()
  console.log(JSON.stringify({ statuses, askedByAdapter: readFileSync(log, 'utf8').split('\n').filter(Boolean) }))
}

main().finally(() => rmSync(folder, { recursive: true }))
