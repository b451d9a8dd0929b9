import { LoadControl } from '@spillway/core/internal'
import { seededFractions } from '../random.mjs'

/**
 * Runs real load control in simulated time, in front of a pool of connections, with Poisson arrivals. The share
 * `important` has a higher priority. `rate(now)` is requests a second. `work(now, random)` gives a request's `ms`, and whether it is `pooled`.
 * `tenant(random)` says whose it is. What is due at a time runs at `runsAt(time)`, which is later if the process is paused.
 */
export function simulate({
  seed,
  seconds,
  rate,
  work,
  tenant = () => '',
  runsAt = (time) => time,
  important = 0.2,
  pool = 10,
  min = 1,
  max = Infinity,
}) {
  const random = seededFractions(seed)
  const events = []
  let now = 0
  function at(time, action) {
    const event = { time, action }
    events.splice(events.findLastIndex((other) => other.time > time) + 1, 0, event)
    return () => {
      event.action = () => {}
    }
  }
  const runtime = {
    now: () => now,
    busyMs: () => 0,
    nextTurn: (action) => at(now + 0.01, action),
    after: (ms, action) => at(now + ms, action),
  }
  const control = new LoadControl(runtime, { maxWait: 100, min, max })
  const route = control.routeOf()

  const requests = []
  const forPool = []
  let free = pool
  function fromPool(start) {
    if (free === 0) return forPool.push(start)
    free--
    start()
  }
  function serve(request, counted) {
    const { pooled = true } = work(now, request.draw)
    const start = () =>
      at(now + work(now, request.draw).ms, () => {
        request.tookMs = now - request.at
        control.finish(counted)
        if (!pooled) return
        free++
        if (forPool.length > 0) fromPool(forPool.shift())
      })
    if (pooled) fromPool(start)
    else start()
  }
  function arrive() {
    if (now >= seconds * 1000) return
    const request = {
      at: now,
      important: random() < important,
      draw: random(),
      tookMs: undefined,
      limit: control.concurrency,
    }
    request.tenant = tenant(random)
    requests.push(request)
    const counted = control.enter(route)
    if (counted) serve(request, counted)
    else
      control.wait(
        route,
        { priority: Number(request.important), tenant: request.tenant },
        (later) => later && serve(request, later),
      )
    at(now - (Math.log(random()) * 1000) / rate(now), arrive)
  }

  at(0, arrive)
  while (events.length > 0) {
    const { time, action } = events.pop()
    now = runsAt(time)
    action()
  }

  /** What became of the requests that arrived between two times, in seconds. Clients give up after a second. */
  return (from = 0, to = seconds) => {
    const all = requests.filter(({ at }) => at >= from * 1000 && at < to * 1000)
    const served = all.filter(({ tookMs }) => tookMs <= 1000)
    const important = (list) => list.filter((request) => request.important).length
    return {
      perSecond: served.length / (to - from),
      shed: all.filter(({ tookMs }) => tookMs === undefined).length / all.length,
      timedOut: all.filter(({ tookMs }) => tookMs > 1000).length / all.length,
      importantServed: important(served) / important(all),
      shedOf: (name) => all.filter(({ tenant, tookMs }) => tenant === name && tookMs === undefined).length,
      p99: served.map(({ tookMs }) => tookMs).sort((a, b) => a - b)[Math.floor(served.length * 0.99)],
      limits: [...new Set(all.map(({ limit }) => limit))].sort((a, b) => a - b),
    }
  }
}
