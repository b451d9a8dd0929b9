/** A result that is a promise only when it has to be, so that the common request allocates none. */
export type Awaitable<Value> = Value | PromiseLike<Value>

export function isPending<Value>(value: Awaitable<Value>): value is PromiseLike<Value> {
  return typeof (value as PromiseLike<Value> | undefined)?.then === 'function'
}

/** Calls `next` at once on a plain value, and later on a promised one. */
export function andThen<Value, Result>(
  value: Awaitable<Value>,
  next: (value: Value) => Awaitable<Result>,
): Awaitable<Result> {
  return isPending(value) ? Promise.resolve(value).then(next) : next(value)
}

/** The result of `action`, or else of `recover` if it throws or rejects. */
export function guarded<Value>(
  action: () => Awaitable<Value>,
  recover: (error: unknown) => Awaitable<Value>,
): Awaitable<Value> {
  try {
    const value = action()
    return isPending(value) ? Promise.resolve(value).catch(recover) : value
  } catch (error) {
    return recover(error)
  }
}

/** `Promise.all`, without a promise unless one of the values is pending. */
export function allOf<Value>(values: readonly Awaitable<Value>[]): Awaitable<readonly Value[]> {
  return values.some(isPending) ? Promise.all(values) : (values as readonly Value[])
}
