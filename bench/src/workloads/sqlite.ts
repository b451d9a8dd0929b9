import { type ChildProcess, execFileSync, fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Round } from './calls.js'

/** Several processes on one new file. The figure is the time for one call of all of them together. */
export async function sqliteCalls(
  name: string,
  { processes, inFlight }: { processes: number; inFlight: number },
): Promise<Round> {
  const compile = fileURLToPath(new URL('../../../scripts/get-better-sqlite3.mjs', import.meta.url))
  execFileSync(process.execPath, [compile, '--always'], { stdio: 'inherit' })
  const folder = mkdtempSync(join(tmpdir(), 'spillway-bench-'))
  process.on('exit', () => rmSync(folder, { recursive: true }))
  const callers: ChildProcess[] = []
  while (callers.length < processes) {
    const caller = fork(new URL('sqlite-caller.js', import.meta.url), [name, join(folder, 'limits.db'), `${inFlight}`])
    await once(caller, 'message')
    callers.push(caller)
  }
  return async () => {
    const start = performance.now()
    for (const caller of callers) caller.send('go')
    const answers = await Promise.all(callers.map((caller) => once(caller, 'message')))
    return ((performance.now() - start) * 1e6) / answers.reduce((sum, [calls]) => sum + calls, 0)
  }
}
