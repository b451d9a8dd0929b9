import { env } from 'cloudflare:workers'
import { durableObjectStore, SpillwayObject as RealObject } from '@spillway/cloudflare'
import { createLimiter } from '@spillway/core'

/** The real object, with a test's clock and a view of its storage. */
export class SpillwayObject extends RealObject {
  #hasTestClock = false

  constructor(state) {
    super(state)
    this.storage = state.storage
  }

  now(request) {
    const time = request?.headers.get('x-now')
    if (!time) return super.now()
    this.#hasTestClock = true
    return Number(time)
  }

  async alarm() {
    if (!this.#hasTestClock) await super.alarm()
  }

  async fetch(request) {
    if (!request.url.endsWith('/storage')) return super.fetch(request)
    if (request.method === 'POST') await this.storage.put(await request.json())
    const values = Object.fromEntries(await this.storage.list())
    return Response.json({ values, alarm: await this.storage.getAlarm() })
  }
}

let trouble = 'none'
let paying = 0

/** The real namespace, except during `trouble`. */
const namespace = {
  idFromName: (name) => env.SPILLWAY.idFromName(name),
  get: (id) => ({
    async fetch(url, init) {
      if (trouble === 'down') throw new Error('no route')
      if (trouble === 'slow-payments' && init.body?.startsWith('["pay"')) {
        paying++
        await scheduler.wait(60_000)
      }
      return env.SPILLWAY.get(id).fetch(url, init)
    },
  }),
}

const quota = { name: 'quota', algorithm: 'fixed-window', limit: 50, window: '1h' }
const limiters = {
  quota: createLimiter({ ...quota, store: durableObjectStore({ namespace: env.SPILLWAY, timeout: '15s' }) }),
  troubled: createLimiter({ ...quota, store: durableObjectStore({ namespace, timeout: '15s' }) }),
}

export default {
  async fetch(request) {
    const [, action, name, key] = new URL(request.url).pathname.split('/')
    if (action === 'abandon') {
      void limiters[name].peek(key)
      await scheduler.wait(50)
      return Response.json(paying)
    }
    if (action === 'trouble') {
      trouble = name
      return Response.json(trouble)
    }
    if (action === 'consume' || action === 'peek') {
      const { allowed, remaining, degraded } = await limiters[name][action](key)
      return Response.json({ allowed, remaining, degraded })
    }
    return env.SPILLWAY.get(env.SPILLWAY.idFromName(request.headers.get('x-object'))).fetch(request)
  },
}
