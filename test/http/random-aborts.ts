import { setImmediate as turn } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { protocols } from './protocols.js'
import { slots } from './slots.js'
import { until } from './until.js'
import { captureWarnings } from './warnings.js'

const LIMIT = 4
const CLIENTS = 8
const POINTS = ['arrival', 'key', 'later key', 'handler', 'handler end', 'never']

const scripts = fc.sample(
  fc.record({
    abortAt: fc.constantFrom(...POINTS),
    body: fc.constantFrom(undefined, 'whole', 'partial'),
    throws: fc.boolean(),
    turns: fc.array(fc.nat(4), { minLength: 4, maxLength: 4 }),
  }),
  { seed: 20300101, numRuns: sampleSize(1000), unbiased: true },
)

/** `limiterOptions` gives each test's concurrency limiter its store. */
export function testRandomAborts(limiterOptions = () => ({})) {
  test.each(protocols)(
    `$name: ${scripts.length.toLocaleString('en')} requests that abort at random leave no slot held, and never pass the limit`,
    async ({ start }) => {
      const warnings = captureWarnings()
      const { options, untilHeld } = slots(LIMIT, limiterOptions())
      const calls = []
      const abortedAt = new Set()
      let inFlight = 0
      let mostInFlight = 0

      const indexOf = ({ url }) => Number(url.split('?')[1])
      /** Hangs up if the request's script says so here, and then takes a few turns of the event loop. */
      async function reach(point, request) {
        const { abortAt, body, turns } = scripts[indexOf(request)]
        // Fastify never calls the handler of a partial body.
        if (point === abortAt || (body === 'partial' && point === 'later key')) {
          abortedAt.add(point)
          calls[indexOf(request)].hangUp()
        }
        for (let left = turns[POINTS.indexOf(point) - 1] ?? 0; left > 0; left--) await turn()
      }
      async function handle({ request }) {
        mostInFlight = Math.max(mostInFlight, ++inFlight)
        await reach('handler', request)
        await reach('handler end', request)
        inFlight--
        if (scripts[indexOf(request)].throws) throw new Error('broken')
        return 'ok'
      }
      const app = await start({
        onArrival: (request) => reach('arrival', request),
        limiters: [
          { ...options, key: (request) => reach('key', request).then(options.key) },
          { limit: scripts.length, key: (request) => reach('later key', request) },
        ],
        routes: ['get', 'post'].map((method) => ({ method, path: '/', handle })),
      })

      async function client() {
        while (calls.length < scripts.length) {
          const call = app.send(`/?${calls.length}`, scripts[calls.length].body)
          calls.push(call)
          await Promise.race([call.status, call.closed])
          call.hangUp()
        }
      }
      await Promise.all(Array.from({ length: CLIENTS }, client))

      await until(() => expect(inFlight).toBe(0))
      await untilHeld(0)
      expect(mostInFlight).toBeGreaterThan(1)
      expect(mostInFlight).toBeLessThanOrEqual(LIMIT)
      expect(abortedAt.size).toBe(POINTS.length - 1)
      // A store that failed would have left the counting to memory.
      expect(warnings.map(({ code }) => code)).not.toContain('SPILLWAY_STORE_DOWN')
    },
  )
}
