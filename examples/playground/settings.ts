import { SHAPE_NAMES, type Shape } from './traffic.js'

export const WINDOW_MS = { '1s': 1000, '10s': 10_000, '1m': 60_000, '15m': 900_000, '1h': 3_600_000, '1d': 86_400_000 }
type WindowName = keyof typeof WINDOW_MS
const WINDOW_NAMES = Object.keys(WINDOW_MS) as WindowName[]

/** The highest limit and burst. It keeps a simulation under 50,000 requests. */
const MOST = 10_000

export interface Settings {
  limit: number
  window: WindowName
  burst: number
  shape: Shape
}

/** A message for each bad field. It is for the visitor, and may quote what they sent. */
export type Problems = Partial<Record<keyof Settings, string>>

export function readSettings(query: URLSearchParams): { settings: Settings } | { problems: Problems } {
  const problems: Problems = {}
  function read<Value>(name: keyof Settings, label: string, { wanted, parse }: Format<Value>): Value | undefined {
    const text = query.get(name)?.trim() ?? ''
    const value = parse(text)
    const given = text && `, not "${text.slice(0, 40)}"`
    if (value === undefined) problems[name] = `${label} must be ${wanted}${given}.`
    return value
  }
  const limit = read('limit', 'Limit', WHOLE_NUMBER)
  const window = read('window', 'Window', oneOf(WINDOW_NAMES))
  const burst = read('burst', 'Burst', WHOLE_NUMBER)
  const shape = read('shape', 'Traffic', oneOf(SHAPE_NAMES))
  return limit && window && burst && shape ? { settings: { limit, window, burst, shape } } : { problems }
}

interface Format<Value> {
  wanted: string
  parse(text: string): Value | undefined
}

/** Takes 1000, 1,000, 1 000 and 1k. It refuses 1,5 and 1.000, which mean different numbers to different people. */
const WHOLE_NUMBER: Format<number> = {
  wanted: `a whole number from 1 to ${MOST.toLocaleString('en')}`,
  parse(text) {
    const match = /^(\d+|[1-9]\d{0,2}(?:[,_\s]\d{3})+)\s*(k?)$/i.exec(text)
    if (!match) return undefined
    const value = Number(match[1].replace(/\D/g, '')) * (match[2] ? 1000 : 1)
    return value >= 1 && value <= MOST ? value : undefined
  },
}

function oneOf<Choice extends string>(choices: Choice[]): Format<Choice> {
  return { wanted: `one of ${choices.join(', ')}`, parse: (text) => choices.find((choice) => choice === text) }
}
