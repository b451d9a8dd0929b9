import type { Awaitable } from '../awaitable.js'

const RETRY_MS = 250

/** Runs `task` again and again, and sooner after a failure. It keeps neither the process nor `owner` alive. */
export function repeat<Owner extends object>(
  store: { readonly closing: boolean },
  owner: Owner,
  everyMs: number,
  task: (owner: Owner) => Awaitable<void>,
  firstMs: number = everyMs,
): void {
  const reference = new WeakRef(owner)
  async function run(): Promise<void> {
    const alive = reference.deref()
    if (alive === undefined || store.closing) return
    try {
      await task(alive)
      setTimeout(run, everyMs).unref()
    } catch {
      setTimeout(run, RETRY_MS).unref()
    }
  }
  setTimeout(run, firstMs).unref()
}
