import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { isMatrix } from '../tiers.ts'
import { folderWith, MAIN, START } from './command.ts'

const CLIENTS = isMatrix ? 200_000 : 30_000
/** Room for the keys once, and not for output that repeats them. */
const HEAP_MB = isMatrix ? 160 : 40

test.each([['--json'], ['--html', 'report.html']])(
  '%s names every client in a small heap',
  async (...flags) => {
    const rows = Array.from({ length: CLIENTS }, (_, n) => `${START + n},${String(n).padStart(247, 'k')}\n`)
    const { folder } = folderWith({
      'a.csv': `time,user\n${rows.join('')}`,
      limits: 'a: { limit: 0 }\nb: { limit: 0 }\nc: { limit: 0 }',
    })
    const args = ['replay', 'a.csv', '--key', 'user', '--config', 'limits', '--top', 'all', ...flags]
    const child = spawn(process.execPath, [`--max-old-space-size=${HEAP_MB}`, MAIN, ...args], { cwd: folder })
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    expect(code, stderr).toBe(0)
    expect(stdout.match(/kk\d/g).length).toBe(3 * CLIENTS)
  },
  120_000,
)
