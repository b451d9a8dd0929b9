/**
 * Lets any number of waiters hear one event of a target, behind a single listener: Node takes more than ten for a leak.
 * `listen` subscribes to the event. The result adds a waiter, and returns a function that removes it.
 */
export function sharedListener<Target extends object>(
  listen: (target: Target, listener: () => void) => void,
): (target: Target, waiter: () => void) => () => void {
  const waitersOf = new WeakMap<Target, Set<() => void>>()
  return (target, waiter) => {
    const waiters = waitersOf.get(target) ?? new Set()
    if (!waitersOf.has(target)) {
      waitersOf.set(target, waiters)
      listen(target, callAll.bind(waiters))
    }
    waiters.add(waiter)
    return () => waiters.delete(waiter)
  }
}

function callAll(this: Set<() => void>): void {
  for (const waiter of this) waiter()
}
