// A bundler may put several copies of the core in one process. Those of one version know each other's objects.

/** A test keeps it equal to the package's. */
const VERSION = '0.2.0'

/** What to give `Symbol.for`, for a property that every copy of this version finds. */
export function sharedName(name: string): string {
  return `spillway@${VERSION}:${name}`
}

/** The one value of that name, whichever copy asks first. */
export function sharedByCopies<Value>(name: string, make: () => Value): Value {
  const holder = globalThis as Record<symbol, Value>
  const key = Symbol.for(sharedName(name))
  if (!(key in holder)) Object.defineProperty(holder, key, { value: make() })
  return holder[key]
}

/** What to do about a store or a limiter that this copy cannot use: `usual`, unless another version made it. */
export function remedyFor(value: unknown, usual: string): string {
  for (const { description = '' } of Object.getOwnPropertySymbols(value ?? {})) {
    const version = description === 'openLedger' ? '0.1' : /^spillway@(.+):/.exec(description)?.[1]
    if (version === undefined || version === VERSION) continue
    return `Spillway ${version} made it, and this is ${VERSION}; install one version of every Spillway package`
  }
  return usual
}
