import {
  type AnyGate,
  checkOptionNames,
  createGate,
  flag,
  GATE_OPTIONS,
  type Inheritance,
  pick,
} from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { fastify } from './framework.js'
import { checkHook, type Handler, type Hook, type RateLimitOptions } from './options.js'
import { type Done, enforce } from './verdict.js'

export const LIMIT_OPTIONS: readonly string[] = [...GATE_OPTIONS, 'global', 'hook']

/** One limit, of the plugin or of a route. */
export class Limit {
  readonly gate: AnyGate<FastifyRequest, FastifyReply>
  readonly hook: Hook
  readonly global: boolean
  readonly #handler: Handler | undefined

  constructor(options: RateLimitOptions, inherited?: Inheritance) {
    checkOptionNames(options, LIMIT_OPTIONS)
    const { global = true } = options
    this.hook = checkHook(options.hook)
    this.global = flag('global', global)
    this.gate = createGate(fastify, pick(options, GATE_OPTIONS), inherited)
    this.#handler = options.handler
  }

  enforce(request: FastifyRequest, reply: FastifyReply, done: Done): void {
    enforce(this.gate, this.#handler, request, reply, done)
  }
}
