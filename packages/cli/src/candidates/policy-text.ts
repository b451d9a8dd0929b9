import type { Policy } from '@spillway/core'

type Kind = 'text' | 'count' | 'duration' | 'durations' | 'switch'

/** Every option of a policy, as a flag or in a config file. */
export const POLICY_OPTIONS: Readonly<Record<keyof Policy, { kind: Kind; value: string; help: string }>> = {
  algorithm: {
    kind: 'text',
    value: '<name>',
    help: 'token-bucket (the default), leaky-bucket, fixed-window, sliding-window or sliding-window-counter',
  },
  limit: { kind: 'count', value: '<count>', help: 'requests in each window (default: 60)' },
  window: {
    kind: 'duration',
    value: '<duration>',
    help: 'such as 10s or 1h; a fixed window also takes day, week, month or year (default: 1m)',
  },
  burst: { kind: 'count', value: '<count>', help: 'buckets: the capacity (default: the limit)' },
  maxWait: { kind: 'duration', value: '<duration>', help: 'buckets: the longest delay to accept instead of denying' },
  warmUp: {
    kind: 'duration',
    value: '<duration>',
    help: 'buckets: how long a cold client takes to reach the full rate',
  },
  align: { kind: 'switch', value: '', help: 'fixed window: start windows at multiples of --window' },
  timeZone: { kind: 'text', value: '<zone>', help: 'calendar periods: such as Europe/Berlin (default: UTC)' },
  anchor: { kind: 'text', value: '<time>', help: 'calendar periods: when one starts, such as 2026-01-31T09:00Z' },
  blockFor: {
    kind: 'durations',
    value: '<durations>',
    help: 'block a denied client this long; with a list, such as 1m,5m,1h, longer each time',
  },
  forgetAfter: {
    kind: 'duration',
    value: '<duration>',
    help: 'with a list in --block-for: start from its first length again after this long (default: 1d)',
  },
  lease: { kind: 'duration', value: '<duration>', help: 'for concurrency policies, which cannot be replayed' },
  name: { kind: 'text', value: '<name>', help: 'what the results call this limit' },
}

/** Such as `1000`, `1,000` or `1_000`. `1.000` could be one or a thousand, so it stays text and is refused. */
const WHOLE_NUMBER = /^\+?(\d+|[1-9]\d{0,2}([,_'’\s]\d{3})+)(\.00?)?$/

/** On the command line, `60` is as likely seconds as milliseconds. In a file it is milliseconds, as it is in code. */
export type Source = 'flags' | 'file'

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
}

/** The option that `name` spells, whatever its letter case and word separators. */
export function optionNamed(name: string): keyof Policy | undefined {
  const folded = name.toLowerCase().replace(/[\s_-]/g, '')
  return (Object.keys(POLICY_OPTIONS) as (keyof Policy)[]).find((option) => option.toLowerCase() === folded)
}

/** The value that `written` stands for. What cannot be read is left as it is, for the limiter to refuse. */
export function readValue(option: keyof Policy, written: unknown, source: Source): unknown {
  if (Array.isArray(written)) return written.flatMap((item) => readValue(option, item, source))
  if (typeof written !== 'string') return written
  const text = written.normalize('NFKC').trim()
  switch (POLICY_OPTIONS[option].kind) {
    case 'count':
      return wholeNumber(text) ?? text
    case 'switch':
      return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : text)
    case 'duration':
      return readDuration(text, source)
    case 'durations': {
      const lengths = text.split(/(?<=[a-z])\s*[,;]\s*/i)
      return lengths.length > 1 ? lengths.filter((length) => length !== '') : readDuration(text, source)
    }
    case 'text':
      return text
  }
}

function readDuration(text: string, source: Source): number | string {
  const milliseconds = wholeNumber(text)
  return milliseconds === 0 || source === 'file' ? (milliseconds ?? text) : text
}

export function wholeNumber(text: string): number | undefined {
  const digits = WHOLE_NUMBER.exec(text)?.[1].replace(/\D/g, '')
  return digits === undefined ? undefined : Number(digits)
}
