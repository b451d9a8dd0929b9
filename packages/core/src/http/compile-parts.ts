import { invalidOption, SpillwayError } from '../errors.js'
import { INLINE_POLICY_OPTIONS } from '../limiter/limiter-options.js'
import { inPart, MAX_PARTS } from '../limiter/parts/part.js'
import { checkOptionNames, pick, printableName, refuse } from '../options/checks.js'
import type { ApiKeySource } from './api-keys.js'
import type { RequestReader } from './framework.js'
import { type GateOptions, PART_OPTIONS, type PartOptions, WHOLE_OPTIONS } from './gate-options.js'
import { inherit } from './inherit.js'
import { Meter } from './meter.js'
import { checkHeaderName, type PartHeaders, partHeaders } from './openai-headers.js'
import type { SharedCallbacks } from './shared-callbacks.js'

/** One of `limits`, checked. */
export interface GatePart<Request> {
  readonly name: string
  readonly meter: Meter<Request>
  readonly headers: PartHeaders | undefined
  /** Whether it is left out of the headers and of a denial's body. */
  readonly isHidden: boolean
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
      const isHidden = limits[name]?.headers === false
      const own = isHidden ? { ...limits[name], headers: undefined } : limits[name]
      if (whole.namesHeaders && !isHidden) checkHeaderName(name, names)
      checkPartNames(name, own)
      const offered = { ...inheritable, name: whole.name === undefined ? name : `${whole.name}.${name}` }
      const meter = new Meter(whole.framework, ...inherit<PartOptions<Request>>(own, offered, apiKeys))
      return { name, meter, headers: partHeaders(name), isHidden }
    }),
  )
  refuseTwins(parts, limits)
  return parts
}

function checkPartNames(part: string, given: unknown): void {
  refuse(Object(given), ['limits'], 'parts cannot be nested; list them all in the outer "limits"')
  refuse(Object(given), WHOLE_OPTIONS, 'it applies to the whole response; move it out, beside "limits"')
  checkOptionNames(given, PART_OPTIONS, `limits.${part}`)
}

/** Parts that find one key in one limiter would fail every request, so say it now. */
function refuseTwins<Request>(
  parts: readonly GatePart<Request>[],
  limits: Readonly<Record<string, PartOptions<Request>>>,
): void {
  const deciding = ['key', 'apiKey', 'skip', 'address', 'allowList', 'ipv6Subnet'] as const
  for (const part of parts) {
    const first = parts.find(
      ({ name, meter: { engine } }) =>
        engine.store === part.meter.engine.store &&
        engine.name === part.meter.engine.name &&
        deciding.every((option) => limits[name][option] === limits[part.name][option]),
    )
    if (first === part) continue
    throw new SpillwayError(
      'SPILLWAY_INVALID_OPTION',
      `Parts "${first?.name}" and "${part.name}" have the same key in limiter "${part.meter.engine.name}": ` +
        'make them one part, or give them different keys or limiters of different names.',
    )
  }
}
