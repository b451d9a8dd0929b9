import { setImmediate } from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'
import { epoch } from '../conformance/fixture.ts'

/**
 * Fake time in which the process can stall: the clocks move on, and overdue timers fire together afterwards.
 * Vitest's fake timers cannot do that. `roundTrip` waits for a shared store to answer what it has been sent.
 */
export function stallingTime(roundTrip = async () => {}) {
  const timers = new Set<{ at: number; action: () => void }>()
  let storeCalls = 0
  const time = {
    now: 0,
    /** How late every timer fires. */
    timerLateness: 0,
    storeClock() {
      storeCalls++
      return epoch + time.now
    },
    stall(milliseconds) {
      time.now += milliseconds
    },
    async settle() {
      for (let before = -1; before !== storeCalls; ) {
        before = storeCalls
        await setImmediate()
        await roundTrip()
        await setImmediate()
      }
    },
    async pass(milliseconds) {
      const end = time.now + milliseconds
      for (;;) {
        await time.settle()
        const [next] = [...timers].sort((one, other) => one.at - other.at)
        if (next === undefined || next.at > Math.max(end, time.now)) break
        timers.delete(next)
        time.now = Math.max(time.now, next.at)
        next.action()
      }
      time.now = Math.max(time.now, end)
    },
  }
  const realClearTimeout = clearTimeout
  const spies = [
    vi.spyOn(Date, 'now').mockImplementation(() => epoch + time.now),
    vi.spyOn(performance, 'now').mockImplementation(() => time.now),
    vi.spyOn(globalThis, 'setTimeout').mockImplementation((action, delay = 1) => {
      const at = time.now + Math.max(1, Math.ceil(delay)) + time.timerLateness
      const timer = { at, action, ref: () => timer, unref: () => timer }
      timers.add(timer)
      return timer
    }),
    vi.spyOn(globalThis, 'clearTimeout').mockImplementation((timer) => timers.delete(timer) || realClearTimeout(timer)),
  ]
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore()
  })
  return time
}
