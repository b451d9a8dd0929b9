import type { Framework } from './framework.js'
import { Gate } from './gate.js'
import type { GateOptions, Inheritance } from './gate-options.js'
import { PartsGate } from './parts-gate.js'

export type AnyGate<Request, Response> = Gate<Request, Response> | PartsGate<Request, Response>

/** The inside of `rateLimit(options)`. The choice is made once, so that a gate without `limits` pays nothing for them. */
export function createGate<Request, Response>(
  framework: Framework<Request, Response>,
  options: GateOptions<Request, unknown>,
  inherited?: Inheritance,
): AnyGate<Request, Response> {
  return options?.limits === undefined
    ? new Gate(framework, options, inherited)
    : new PartsGate(framework, options, inherited)
}
