import { once } from 'node:events'
import { connect, createServer, isIP, Socket } from 'node:net'
import { createLimiter, memoryStore } from '@spillway/core'
import { expect, onTestFinished, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { patience, policy, promptly, timeout, untilShared } from '../redis/failures/instance.ts'
import { startRelay } from '../redis/failures/relay.ts'
import { together } from '../redis/fixture.ts'
import { freePort } from '../redis/servers.ts'
import { usePostgres } from './fixture.ts'
import { demandOn, instance } from './instance.ts'
import { describePostgres, host, startPostgres } from './servers.ts'

describePostgres('a bad network', () => {
  const postgres = usePostgres()

  /** `limiter` goes through the relay, and `direct` is another instance, which does not. */
  async function start(storeOptions = {}) {
    captureWarnings()
    const relay = await startRelay(postgres.server.port)
    const started = instance({ ...postgres.server.connection, port: relay.port }, storeOptions)
    const direct = createLimiter({ ...policy, name: started.name, store: postgres.store() })
    await untilShared(started.limiter)
    // The first call sets off a sweep.
    await expect.poll(() => demandOn(started.pool), patience).toBe(0)
    return { relay, direct, ...started }
  }

  test('a connection that stays silent for good is replaced', async () => {
    const { relay, limiter } = await start()
    await limiter.consume('key')
    relay.silenceOpenConnections()
    expect(await promptly(() => limiter.consume('key'))).toMatchObject({ degraded: true })
    await untilShared(limiter)
    expect(await limiter.consume('key')).toMatchObject({ remaining: 7, degraded: false })
  })

  test('a connection that is accepted and never answered is given up', async () => {
    captureWarnings()
    const relay = await startRelay(postgres.server.port)
    relay.holdNewConnections()
    const { pool, limiter } = instance({ ...postgres.server.connection, port: relay.port })
    expect(await limiter.consume('key')).toMatchObject({ degraded: true })
    await expect.poll(() => pool.totalCount, patience).toBe(2)
    relay.silenceOpenConnections()
    relay.resume()
    await untilShared(limiter)
  })

  test.each([false, true])(
    'the first call waits for a connection that outlasts the timeout (admin: %s)',
    async (admin) => {
      const warnings = captureWarnings()
      const relay = await startRelay(postgres.server.port)
      const { store, name } = instance({ ...postgres.server.connection, port: relay.port })
      const direct = createLimiter({ ...policy, name, admin, store: postgres.store() })
      if (admin) await direct.admin.override({ limit: 0 })
      else await direct.consume('key', { cost: policy.limit })
      relay.holdNewConnections()
      setTimeout(relay.resume, timeout * 2)
      const limiter = createLimiter({ ...policy, name, admin, store })
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, degraded: false })
      expect(warnings).toEqual([])
    },
  )

  test('a first connection that is refused is not waited for', async () => {
    const warnings = captureWarnings()
    const { limiter } = instance({ ...postgres.server.connection, port: await freePort() })
    expect(await promptly(() => limiter.consume('key'))).toMatchObject({ degraded: true })
    expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }])
  })

  test('a connection that fails in the packet that opens it crashes nothing', async () => {
    const warnings = captureWarnings()
    // It passes on all that the server said, in one piece, once the server has hung up.
    const relay = createServer((client) => {
      const server = connect(postgres.server.port, host)
      const said = []
      server.on('data', (bytes) => said.push(bytes)).on('close', () => client.end(Buffer.concat(said)))
      client.on('error', () => {}).pipe(server.on('error', () => {}))
    }).listen(0, host)
    await once(relay, 'listening')
    onTestFinished(() => void relay.close())
    const options = '-c idle_session_timeout=1'
    const { limiter } = instance(
      { ...postgres.server.connection, port: relay.address().port, options },
      { timeout: '10s' },
    )
    expect(await limiter.consume('key')).toMatchObject({ degraded: true })
    expect(warnings).toMatchObject([{ message: expect.stringContaining('idle-session timeout') }])
  })

  test('a host with several addresses that all refuse is named as the cause', async () => {
    const warnings = captureWarnings()
    const closed = await freePort()
    const addresses = [host, '::1'].map((address) => ({ address, family: isIP(address) }))
    const lookup = (_name, _options, callback) => callback(null, addresses)
    function stream() {
      const socket = new Socket()
      socket.connect = (port) => Socket.prototype.connect.call(socket, { host: 'localhost', port, lookup })
      return socket
    }
    await instance({ ...postgres.server.connection, port: closed, stream }).limiter.consume('key')
    expect(warnings).toMatchObject([{ message: expect.stringContaining(`ECONNREFUSED ${host}:${closed}`) }])
  })

  test('a settlement whose write never arrived is made after all', async () => {
    const { pool, relay, limiter, direct } = await start()
    const decision = await limiter.consume('key', { cost: 4 })
    pool.once('acquire', (client) =>
      client.once('drain', () => {
        relay.silenceOpenConnections()
        setTimeout(() => client.connection.stream.destroy(), 50)
      }),
    )
    await decision.settle(1)
    expect(await direct.peek('key')).toMatchObject({ remaining: 6 })
    await untilShared(limiter)
    expect(await direct.peek('key')).toMatchObject({ remaining: 9 })
  })

  test('after a failover, the store leaves the server that has become read-only', async () => {
    const { relay, limiter } = await start()
    const promoted = await startPostgres()
    onTestFinished(promoted.stop)
    await limiter.consume('key')
    relay.pointTo(promoted.port)
    const reload = async (command) => {
      await postgres.server.sql(command)
      await postgres.server.sql('SELECT pg_reload_conf()')
    }
    await reload('ALTER SYSTEM SET default_transaction_read_only = on')
    onTestFinished(() => reload('ALTER SYSTEM RESET ALL'))
    await expect.poll(async () => (await limiter.consume('key', { plan: { limit: 1e6 } })).degraded).toBe(true)
    await untilShared(limiter)
    expect(await limiter.consume('new')).toMatchObject({ remaining: 9, degraded: false })
  })

  // Whichever of a call's statements loses its reply.
  test.each([0, 1])('a settlement is made once if the reply after %i others is lost', async (after) => {
    const { relay, limiter, direct } = await start()
    await limiter.consume('key', { cost: 4 })
    const [less, more] = await together(2, () => limiter.consume('key', { cost: 2 }))
    for (const [decision, cost, remaining] of [
      [less, 1, 3],
      [more, 3, 2],
    ]) {
      await direct.consume('key', { cost: 1 }).then(({ settle }) => settle(0))
      await Promise.all([relay.loseNextReply({ after }), promptly(() => decision.settle(cost))])
      await untilShared(limiter)
      await expect.poll(() => direct.peek('key')).toMatchObject({ remaining })
      await limiter.peek('key')
      expect(await direct.peek('key')).toMatchObject({ remaining })
    }
  })

  test.each([0, 1])('a call is charged once at most if the reply after %i others is lost', async (after) => {
    const { relay, limiter, direct } = await start({ onStoreError: 'allow' })
    await direct.consume('key')
    await Promise.all([relay.loseNextReply({ after }), promptly(() => limiter.consume('key'))])
    await untilShared(limiter)
    expect([8, 9]).toContain((await direct.peek('key')).remaining)
  })

  test('a call that times out between its statements is not charged', async () => {
    const { relay, limiter, direct } = await start({ onStoreError: 'allow' })
    await direct.consume('key')
    relay.trickle({ bytes: 100_000, everyMs: timeout * 2 })
    expect(await promptly(() => limiter.consume('key', { cost: 4 }))).toMatchObject({ degraded: true })
    relay.trickle({ bytes: 100_000, everyMs: 0 })
    await untilShared(limiter)
    expect(await direct.peek('key')).toMatchObject({ remaining: 9 })
  })

  test('a stalled event loop is no outage', async () => {
    const { limiter } = await start()
    const deciding = limiter.consume('key')
    await new Promise(setImmediate)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, timeout * 2)
    expect(await deciding).toMatchObject({ remaining: 9, degraded: false })
  })

  test('`fallback` is where the limiter counts meanwhile', async () => {
    const fallback = memoryStore({ maxKeys: 100 })
    const { relay, limiter, name } = await start({ fallback })
    relay.silenceOpenConnections()
    expect(await limiter.consume('key', { cost: 4 })).toMatchObject({ degraded: true })
    expect(await createLimiter({ ...policy, name, store: fallback }).peek('key')).toMatchObject({ remaining: 6 })
  })
})
