import { onTestFinished, vi } from 'vitest'

/** Collects process warnings until the test ends, instead of printing them. */
export function captureWarnings() {
  const warnings: { message: string; type?: string; code?: string }[] = []
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation((message, options) => {
    warnings.push({ message: String(message), type: options?.type, code: options?.code })
  })
  onTestFinished(() => spy.mockRestore())
  return warnings
}

/** The warning of that code, with a message that matches. */
export const warning = (code: string, message: unknown) => ({ type: 'SpillwayWarning', code, message })
