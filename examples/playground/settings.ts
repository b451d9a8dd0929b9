import { SHAPE_NAMES, type Shape } from './traffic.js'

export const WINDOW_MS = { '1s': 1000, '10s': 10_000, '1m': 60_000, '1h': 3_600_000 }
type WindowName = keyof typeof WINDOW_MS

export interface Settings {
  limit: number
  window: WindowName
  burst: number
  shape: Shape
}

/** Its message is for the visitor, and may quote what they sent. */
export class SettingsError extends Error {}

/** The bounds keep a simulation to a few thousand decisions. */
export function readSettings(query: URLSearchParams): Settings {
  return {
    limit: wholeNumber('Limit', query.get('limit'), 200),
    window: oneOf('Window', query.get('window'), Object.keys(WINDOW_MS) as WindowName[]),
    burst: wholeNumber('Burst', query.get('burst'), 1000),
    shape: oneOf('Traffic', query.get('shape'), SHAPE_NAMES),
  }
}

function wholeNumber(label: string, text: string | null, most: number): number {
  const value = Number(text)
  if (Number.isInteger(value) && value >= 1 && value <= most) return value
  throw refusal(label, text, `a whole number from 1 to ${most}`)
}

function oneOf<Choice extends string>(label: string, text: string | null, choices: Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === text)
  if (choice) return choice
  throw refusal(label, text, `one of ${choices.join(', ')}`)
}

function refusal(label: string, text: string | null, wanted: string): SettingsError {
  const given = text ? `, not "${text.slice(0, 40)}"` : ''
  return new SettingsError(`${label} must be ${wanted}${given}.`)
}
