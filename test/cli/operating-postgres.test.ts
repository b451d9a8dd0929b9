import { join } from 'node:path'
import { createLimiter } from '@spillway/core'
import { expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../../scripts/packages.mjs'
import { usePostgres } from '../postgres/fixture.ts'
import { frozen, outages } from '../postgres/outages.ts'
import { describeRoutes, host, routes } from '../postgres/servers.ts'
import { freePort } from '../redis/servers.ts'
import { isMatrix } from '../tiers.ts'
import { installed } from './installed.ts'
import { commandWith, operatingSuite, untilListed } from './operating-suite.ts'

describeRoutes('the operating subcommands on PostgreSQL', (route) => {
  const postgres = usePostgres(route, { password: 'hunter2/@#' })
  const { refusal } = commandWith({})
  let store: object

  // Outside the matrix, these run on Redis alone.
  if (isMatrix) {
    operatingSuite(() => {
      store ??= postgres.store()
      return { url: postgres.front.url, store }
    })
  }

  test('says that the password is wrong or the store is down, and never shows the password', async () => {
    const wrong = await refusal(`status --store postgres://postgres:hunter3@${host}:${postgres.front.port}/postgres`)
    expect(wrong).toContain('did not accept the user and password')
    const down = await refusal(`status --store postgres://postgres:hunter3@${host}:${await freePort()}/postgres`)
    expect(down).toMatch(/is down.*ECONNREFUSED/)
    expect(wrong + down).not.toContain('hunter')
  })

  // The rest is the same on any route.
  if (route !== routes[0]) return

  test('the root package takes postgresql:// and a table, and creates none', async () => {
    const other = postgres.store({ table: 'shop' })
    const limiter = createLimiter({ name: 'cart', store: other, admin: true })
    await untilListed(other, 'cart')
    const env = { SPILLWAY_STORE: postgres.front.url.replace('postgres:', 'postgresql:') }
    const command = commandWith(env, { main: join(ROOT, 'dist/cli/main.js') })
    await command.json('override cart --limit 7 --table shop')
    expect(await limiter.admin.overrides()).toMatchObject([{ limit: 7 }])
    expect(await command.printed('status --table typo')).toContain('--table')
    expect(await postgres.server.sql("SELECT FROM pg_tables WHERE tablename LIKE 'typo%'")).toEqual([])
    expect(await command.refusal('status --prefix shop')).toContain('give --table')
    expect(await command.refusal('status --table', 'shop"; --')).toContain('--table cannot be')
  })

  test("takes a URL without a host, and what pg's variables say", async () => {
    const { port, password } = postgres.front.connection
    const fromEnvironment = commandWith({ PGHOST: host, PGPORT: `${port}`, PGUSER: 'postgres', PGPASSWORD: password })
    expect(await fromEnvironment.json('status --store postgresql:///postgres')).toBeInstanceOf(Array)
    const wrong = await refusal(`status --store postgres://postgres:hunter3@/postgres?host=${host}&port=${port}`)
    expect(wrong).toContain(`postgres://${host} did not accept the user and password`)
  })

  test.each([
    [frozen, /is down.*(3 s|3000 ms|timeout)/],
    [outages.find(({ name }) => name === 'read-only'), /read-only/],
  ])('names the cause and changes nothing when the server is $0.name', async (outage, cause) => {
    const name = `shop-${outage.name}`
    const limiter = createLimiter({ name, store: postgres.store(), admin: true })
    await untilListed(postgres.store(), name)
    let ended: Promise<void> | undefined
    const end = () => (ended ??= outage.end(postgres))
    await outage.begin(postgres)
    onTestFinished(end)
    expect(await refusal(`override ${name} --limit 7 --store ${postgres.front.url}`)).toMatch(cause)
    await end()
    expect(await limiter.admin.overrides()).toEqual([])
  })

  test('names the package to install', async () => {
    const status = (packages, libraries) => installed(packages, libraries).run('status --store', postgres.front.url)
    expect((await status([], { pg: 'pg' })).stderr).toContain('needs the package @spillway/postgres')
    expect((await status(['@spillway/postgres'], {})).stderr).toContain('npm install pg')
    expect(await status(['@spillway/postgres'], { pg: 'pg' })).toMatchObject({ code: 0, stderr: '' })
  })
})
