import { decisionOf, rateLimit, shed } from '@spillway/fetch'
import { limited, limits, oneAtWork, twice, unlimited, upload } from './routes.mjs'

/** The routes by name, behind the fetch adapter. `more` get the same limits as most. */
export function fetchRoutes(address, more = {}) {
  const onError = () => new Response('failed', { status: 500 })
  const [outer, inner] = limits.map((options) => rateLimit({ ...options, address, onError }))
  const behindBoth = Object.entries({ ...limited, ...more }).map(([name, route]) => [name, outer(inner(route))])
  return {
    ...unlimited,
    ...Object.fromEntries(behindBoth),
    twice: rateLimit({ ...twice, address })((request) => Response.json(decisionOf(request).remaining)),
    uncaught: rateLimit(limits[1])(limited.throws),
    upload: shed(oneAtWork)(upload),
  }
}
