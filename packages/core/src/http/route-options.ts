import { INLINE_POLICY_OPTIONS, LIMITER_OPTIONS } from '../limiter/limiter-options.js'
import { pick } from '../options/checks.js'
import type { AnyGate } from './create-gate.js'
import { GATE_OPTIONS, type GateOptions, type Inheritance } from './gate-options.js'

const NEVER_INHERITED = [...INLINE_POLICY_OPTIONS, 'policies', 'plans', 'limits', 'limiter', 'name', 'cost', 'count']

/** What `createGate` needs for a route's limit that stacks on a wider one: the route's options, and all that it inherits. */
export function routeOptions<Request, Response, Options extends GateOptions<Request, unknown>>(
  widerOptions: Options,
  wider: AnyGate<Request, Response>,
  options: Options,
  route: string,
): [Options, Inheritance] {
  const own = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options
  const name = `${wider.name} ${route.replace(/[^ -~]+/g, encodeURIComponent)}`

  // Whatever would clash with the route's own options stays behind too.
  const withheld = [
    ...NEVER_INHERITED,
    // Passed on below with its cache, so that a request is looked up once.
    'apiKey',
    ...(own.limiter ? LIMITER_OPTIONS : []),
    ...(own.apiKey ? ['key', 'plan'] : []),
  ]
  const inheritable = GATE_OPTIONS.filter((option) => !withheld.includes(option))
  return [
    { ...pick(widerOptions, inheritable), ...(own.limiter ? {} : { name }), ...own },
    { apiKeys: wider.apiKeys, plan: !own.plan && !own.apiKey },
  ]
}
