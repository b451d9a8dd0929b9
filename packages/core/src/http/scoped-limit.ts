import { INLINE_POLICY_OPTIONS } from '../limiter/limiter-options.js'
import { flag, pick } from '../options/checks.js'
import type { BaseGate } from './base-gate.js'
import { createGate } from './create-gate.js'
import type { Framework } from './framework.js'
import { GATE_OPTIONS, type GateOptions } from './gate-options.js'
import { type Inheritance, inherit } from './inherit.js'

export const SCOPED_OPTIONS: readonly string[] = [...GATE_OPTIONS, 'global']
const NEVER_INHERITED = [...INLINE_POLICY_OPTIONS, 'policies', 'plans', 'limits', 'limiter', 'cost', 'count', 'global']

/** The limit of a Fastify plugin or a Nest module, or one that a route stacks on it. The adapter checks the options' names. */
export class ScopedLimit<Request, Response, Options extends GateOptions<Request, unknown> & { global?: unknown }> {
  /** With all that a route inherits. */
  readonly options: Options
  readonly handler: Options['handler']
  readonly global: boolean
  readonly gate: BaseGate<Request, Response>
  readonly #framework: Framework<Request, Response>

  constructor(framework: Framework<Request, Response>, options: Options, inherited?: Inheritance) {
    const { global = true } = options
    this.#framework = framework
    this.options = options
    this.handler = options.handler
    this.global = flag('global', global)
    this.gate = createGate(framework, pick(options, GATE_OPTIONS), inherited)
  }

  forRoute(route: string, options: Options): ScopedLimit<Request, Response, Options> {
    const name = `${this.gate.name} ${route.replace(/[^ -~]+/g, encodeURIComponent)}`
    const inheritable = Object.keys(this.options).filter((option) => !NEVER_INHERITED.includes(option))
    const offered = { ...pick(this.options, inheritable), name }
    return new ScopedLimit(this.#framework, ...inherit(options, offered, this.gate.apiKeys))
  }
}
