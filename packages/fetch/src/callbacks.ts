import type { Call } from './framework.js'

/** The options that are functions of a request. */
const CALLBACKS = ['key', 'plan', 'skip', 'address', 'cost', 'priority', 'tenant', 'route'] as const

type Callback = (typeof CALLBACKS)[number]

type Spread<Value, Args extends unknown[]> = Value extends (call: Call) => infer Result
  ? (...args: Args) => Result
  : Value

/** The core's options, with callbacks that take a handler's arguments one by one. */
export type WithArguments<Options, Args extends unknown[]> = {
  [Name in keyof Options]: Name extends Callback ? Spread<Options[Name], Args> : Options[Name]
}

/** One stand-in for each callback, since the core compares those of `limits`. */
const standIns = new WeakMap<object, (call: Call) => unknown>()

/** The options as the core takes them. Whatever is wrong with them is left for the core to report. */
export function forCore(options: unknown): unknown {
  if (!isOptions(options)) return options
  const { onError: _, ...rest } = options
  return withStandIns(rest)
}

function withStandIns(options: unknown): unknown {
  if (!isOptions(options)) return options
  const copy = { ...options }
  for (const name of CALLBACKS) {
    const callback = options[name]
    if (typeof callback !== 'function') continue
    if (!standIns.has(callback)) standIns.set(callback, (call) => callback(...call))
    copy[name] = standIns.get(callback)
  }
  if (isOptions(options.limits)) {
    copy.limits = Object.fromEntries(Object.entries(options.limits).map(([name, part]) => [name, withStandIns(part)]))
  }
  return copy
}

function isOptions(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]' && !(value instanceof Request)
}
