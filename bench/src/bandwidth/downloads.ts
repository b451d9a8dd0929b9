import { fork } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { get } from 'node:http'
import { setTimeout } from 'node:timers/promises'
import { table } from '../report/table.js'
import { chunksOf } from './content.js'

const MB = 1_000_000
const NEAR_THE_END = 0.9

interface Trial {
  readonly rate: number
  readonly bytes: number
  readonly chunk: number
  readonly downloads?: number
}

const TRIALS: readonly Trial[] = [
  { rate: 50_000, bytes: 150_000, chunk: 1 },
  { rate: MB, bytes: 3 * MB, chunk: 100 },
  { rate: MB, bytes: 3 * MB, chunk: 65_536 },
  { rate: MB, bytes: 3 * MB, chunk: 3 * MB },
  { rate: MB, bytes: 2 * MB, chunk: 65_536, downloads: 2 },
  { rate: 50 * MB, bytes: 100 * MB, chunk: 65_536 },
  { rate: 50 * MB, bytes: 1000 * MB, chunk: 65_536 },
]

/** A table of how `bandwidth` keeps its rate. A download that arrives changed throws. */
export async function measureBandwidth(): Promise<string> {
  const lines: string[][] = []
  for (const trial of TRIALS) lines.push(await run(trial))
  return table(
    [
      'set rate, bytes/s',
      'body, bytes',
      'written in chunks of',
      'share of the rate',
      'in use near the end',
      'peak RSS',
    ],
    lines,
  )
}

async function run({ rate, bytes, chunk, downloads = 1 }: Trial): Promise<string[]> {
  const expected = createHash('sha1')
  for (const part of chunksOf(bytes, 65_536)) expected.update(part)
  const digest = expected.digest('hex')

  const server = fork(new URL('server.js', import.meta.url), [String(rate)], { execArgv: ['--expose-gc'] })
  try {
    const origin = `http://127.0.0.1:${(await once(server, 'message'))[0]}`
    const url = `${origin}/download?bytes=${bytes}&chunk=${chunk}`
    // Node loads `fetch` on first use, which must not hold up a download.
    await memoryOf(origin)
    const [{ inUse }, ...times] = await Promise.all([
      setTimeout(((bytes * downloads) / rate) * 1000 * NEAR_THE_END).then(() => memoryOf(origin)),
      ...Array.from({ length: downloads }, () => secondsToDownload(url, digest)),
    ])
    const { peak } = await memoryOf(origin)
    return [
      rate.toLocaleString('en'),
      `${downloads > 1 ? `${downloads} at once, one key, of ` : ''}${bytes.toLocaleString('en')}`,
      chunk.toLocaleString('en'),
      times.map((seconds) => `${((bytes / seconds / rate) * 100).toFixed(1)}%`).join(' + '),
      `${(inUse / MB).toFixed(1)} MB`,
      `${(peak / MB).toFixed(0)} MB`,
    ]
  } finally {
    server.kill()
  }
}

async function memoryOf(origin: string): Promise<{ inUse: number; peak: number }> {
  return (await (await fetch(`${origin}/memory`)).json()) as { inUse: number; peak: number }
}

async function secondsToDownload(url: string, digest: string): Promise<number> {
  const start = performance.now()
  const [response] = await once(get(url), 'response')
  const received = createHash('sha1')
  for await (const part of response) received.update(part)
  if (received.digest('hex') !== digest) throw new Error(`${url} did not arrive byte for byte`)
  return (performance.now() - start) / 1000
}
