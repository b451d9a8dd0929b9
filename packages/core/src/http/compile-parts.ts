import { invalidOption, SpillwayError } from '../errors.js'
import type { Engine } from '../limiter/engine.js'
import { INLINE_POLICY_OPTIONS, LIMITER_OPTIONS } from '../limiter/limiter-options.js'
import { engineFrom } from '../limiter/limiter-source.js'
import { inPart, MAX_PARTS } from '../limiter/parts/part.js'
import { checkOptionNames, pick, printableName, refuse, wholeNumber } from '../options/checks.js'
import type { ApiKeySource } from './api-keys.js'
import { Callers } from './callers.js'
import { warnIfNeverAdmitted } from './cost.js'
import { type Counts, compileCount } from './count.js'
import type { RequestReader } from './framework.js'
import { type GateOptions, PART_OPTIONS, type PartOptions, WHOLE_OPTIONS } from './gate-options.js'
import { checkHeaderName, type PartHeaders, partHeaders } from './openai-headers.js'
import type { SharedCallbacks } from './shared-callbacks.js'

/** One of `limits`, checked. */
export interface GatePart<Request> {
  readonly name: string
  readonly engine: Engine
  readonly callers: Callers<Request>
  readonly cost: NonNullable<PartOptions<Request>['cost']>
  readonly counts: Counts | undefined
  /** The plan was chosen for the whole, so it counts here only as a name in the part's own `plans`. */
  readonly inheritsPlan: boolean
  readonly headers: PartHeaders | undefined
}

/** What the whole has checked already, for its parts. */
interface Whole<Request> {
  readonly framework: RequestReader<Request>
  readonly name: string | undefined
  readonly apiKeys: ApiKeySource | undefined
  readonly shared: SharedCallbacks<Request>
  readonly namesHeaders: boolean
}

const ONLY_IN_PARTS = [...INLINE_POLICY_OPTIONS, 'policies', 'plans', 'cost', 'limiter']

export function compileParts<Request>(
  options: GateOptions<Request, unknown>,
  whole: Whole<Request>,
): GatePart<Request>[] {
  const { limits = {} } = options
  const names = Object.prototype.toString.call(limits) === '[object Object]' ? Object.keys(limits) : []
  if (names.length === 0 || names.length > MAX_PARTS) {
    const remedy = `give an object of 1 to ${MAX_PARTS} parts, such as { user: { limit: 10 }, org: { limit: 100 } }`
    throw invalidOption('limits', limits, remedy)
  }
  refuse(options, ONLY_IN_PARTS, 'it cannot stand beside "limits"; move it into each part that needs it')

  const { shared } = whole
  const inheritable: PartOptions<Request> = {
    ...pick(options, PART_OPTIONS),
    key: shared.callback(options.key),
    plan: shared.callback(options.plan),
    skip: shared.callback(options.skip),
    address: shared.callback(options.address),
  }
  const apiKeys = shared.apiKeys(whole.apiKeys)
  const parts = names.map((name) =>
    inPart(name, () => {
      printableName('limits', name)
      if (whole.namesHeaders) checkHeaderName(name, names)
      return compilePart(name, withInherited(name, limits[name], inheritable, whole.name), whole.framework, apiKeys)
    }),
  )
  refuseTwins(parts, limits)
  return parts
}

interface Merged<Request> {
  readonly options: PartOptions<Request>
  readonly inheritsPlan: boolean
}

function withInherited<Request>(
  part: string,
  given: PartOptions<Request>,
  inheritable: PartOptions<Request>,
  wholeName: string | undefined,
): Merged<Request> {
  refuse(Object(given), ['limits'], 'parts cannot be nested; list them all in the outer "limits"')
  refuse(Object(given), WHOLE_OPTIONS, 'it applies to the whole response; move it out, beside "limits"')
  checkOptionNames(given, PART_OPTIONS, `limits.${part}`)
  const own: PartOptions<Request> = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  // Whatever would clash with the part's own options stays behind. `apiKey` is passed on with its cache.
  const withheld = ['apiKey', ...(own.limiter ? LIMITER_OPTIONS : []), ...(own.apiKey ? ['key', 'plan'] : [])]
  const named = { ...inheritable, name: wholeName === undefined ? part : `${wholeName}.${part}` }
  const inherited = PART_OPTIONS.filter((option) => !withheld.includes(option))
  return { options: { ...pick(named, inherited), ...own }, inheritsPlan: !own.plan && !own.apiKey }
}

function compilePart<Request>(
  name: string,
  { options, inheritsPlan }: Merged<Request>,
  framework: RequestReader<Request>,
  apiKeys: ApiKeySource | undefined,
): GatePart<Request> {
  const { cost = 1 } = options
  const callers = new Callers(framework, options, apiKeys)
  const counts = compileCount(options.count)
  const engine = engineFrom(options)
  if (typeof cost !== 'function') {
    wholeNumber('cost', cost, 0)
    for (const plan of [undefined, ...Object.keys(options.plans ?? {})])
      warnIfNeverAdmitted(engine, engine.plans.resolve(plan), cost)
  }
  return { name, engine, callers, cost, counts, inheritsPlan, headers: partHeaders(name) }
}

/** Parts that find one key in one limiter would fail every request, so say it now. */
function refuseTwins<Request>(
  parts: readonly GatePart<Request>[],
  limits: Readonly<Record<string, PartOptions<Request>>>,
): void {
  const deciding = ['key', 'apiKey', 'skip', 'address', 'allowList', 'ipv6Subnet'] as const
  for (const part of parts) {
    const first = parts.find(
      ({ name, engine }) =>
        engine.store === part.engine.store &&
        engine.name === part.engine.name &&
        deciding.every((option) => limits[name][option] === limits[part.name][option]),
    )
    if (first === part) continue
    throw new SpillwayError(
      'SPILLWAY_INVALID_OPTION',
      `Parts "${first?.name}" and "${part.name}" have the same key in limiter "${part.engine.name}": ` +
        'make them one part, or give them different keys or limiters of different names.',
    )
  }
}
