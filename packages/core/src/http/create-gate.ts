import type { BaseGate } from './base-gate.js'
import type { Framework } from './framework.js'
import { Gate } from './gate.js'
import type { GateOptions } from './gate-options.js'
import type { Inheritance } from './inherit.js'
import { PartsGate } from './parts-gate.js'

/** The inside of `rateLimit(options)`. The choice is made once, so that a gate without `limits` pays nothing for them. */
export function createGate<Request, Response>(
  framework: Framework<Request, Response>,
  options: GateOptions<Request, unknown>,
  inherited?: Inheritance,
): BaseGate<Request, Response> {
  return options?.limits === undefined
    ? new Gate(framework, options, inherited)
    : new PartsGate(framework, options, inherited)
}
