import { platform } from './platform.js'

export type Timer = ReturnType<typeof setTimeout>

/** Past this, setTimeout overflows and fires at once. */
export const LONGEST_TIMEOUT: number = 2 ** 31 - 1

/** Has a timer keep no process alive. */
export function inBackground(timer: Timer): Timer {
  platform.unref(timer)
  return timer
}

/** Calls `action` after any length of time. Returns a function that cancels it. */
export function after(milliseconds: number, action: () => void): () => void {
  let timer: Timer
  const wait = (left: number): void => {
    timer = setTimeout(
      left > LONGEST_TIMEOUT ? () => wait(left - LONGEST_TIMEOUT) : action,
      Math.min(left, LONGEST_TIMEOUT),
    )
  }
  wait(milliseconds)
  return () => clearTimeout(timer)
}
