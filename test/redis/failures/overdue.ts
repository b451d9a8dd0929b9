import { vi } from 'vitest'
import { patience, timeout } from './instance.ts'

/** Waits until any command sent so far is well past its deadline. A frozen server's clock runs on with this one. */
export async function untilOverdue() {
  const overdue = Date.now() + timeout
  await vi.waitUntil(() => Date.now() > overdue, patience)
}
