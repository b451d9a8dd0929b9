// Floods a pool of 10 × 20 ms with made-up paths and tenants, ten to each millisecond of a simulated clock.
import { LoadControl } from '@spillway/core/internal'

const count = Number(process.argv[2])
let now = 0
const due = new Map()
function after(ms, callback) {
  const at = now + Math.max(1, ms)
  const callbacks = due.get(at) ?? new Set()
  due.set(at, callbacks.add(callback))
  return () => callbacks.delete(callback)
}
const runtime = { now: () => now, busyMs: () => 0, nextTurn: (callback) => due.get(now).add(() => callback()), after }
const control = new LoadControl(runtime, { maxWait: 100, min: 1, max: Number.POSITIVE_INFINITY })

const freeAt = Array(10).fill(0)
let turn = 0
const result = { realHeld: 0, served: 0, lastWaitMs: 0 }
function usePool(work) {
  if (!work) return
  const slot = turn++ % freeAt.length
  freeAt[slot] = Math.max(now, freeAt[slot]) + 20
  result.lastWaitMs = freeAt[slot] - now
  after(result.lastWaitMs, () => {
    result.served++
    control.finish(work)
  })
}

const heapUsed = () => globalThis.gc() ?? process.memoryUsage().heapUsed
const real = control.routeOf('GET /real')
const before = heapUsed()
for (let sent = 0; sent < count; now++) {
  if (!due.has(now)) due.set(now, new Set())
  for (const end = sent + 10; sent < end; sent++) {
    const route = control.routeOf(`GET /made-up-${sent}`)
    const work = control.enter(route)
    if (work) usePool(work)
    else control.wait(route, { priority: 0, tenant: `tenant-${sent}` }, usePool)
  }
  if (now % 50 === 0) {
    const work = control.enter(control.routeOf('GET /real'))
    if (work) after(5, () => control.finish(work))
    else result.realHeld++
    // A real route that first comes in the midst of the flood.
    if (sent > count / 2) result.lateName = control.routeOf('GET /late').name
  }
  for (const callback of due.get(now)) callback()
  due.delete(now)
}
const grownMb = (heapUsed() - before) / 1e6
const keptReal = control.routeOf('GET /real') === real
console.log(JSON.stringify({ ...result, grownMb, keptReal, shareOfCapacity: result.served / (now / 2) }))
