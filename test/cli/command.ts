import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'

export const MAIN = fileURLToPath(new URL('../../packages/cli/dist/main.js', import.meta.url))
export const START = Date.UTC(2026, 0, 5)

/** A folder that holds `files` until the test ends, and ways to run the command there. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-cli-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)

  /** A string of arguments is split at its spaces. */
  const start = (args: string | string[], extra: string[] = []) =>
    spawn(process.execPath, [MAIN, ...(Array.isArray(args) ? args : args.split(' ')), ...extra], { cwd: folder })

  async function run(args: string | string[], { input = '', extra = [] } = {}) {
    const child = start(args, extra)
    child.stdin.end(input)
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { code, stdout, stderr }
  }

  async function json(args: string | string[], input = '') {
    const { code, stdout, stderr } = await run(args, { input, extra: ['--json'] })
    expect(code, stderr).toBe(0)
    return JSON.parse(stdout)
  }

  /** What the command says of a mistake. */
  async function refusal(args: string | string[]) {
    const { code, stdout, stderr } = await run(args)
    expect({ code, stdout }, stderr).toEqual({ code: 2, stdout: '' })
    expect(stderr).not.toMatch(/^\s+at /m)
    return stderr
  }
  return { folder, start, run, json, refusal }
}

/** A log in JSON lines, from each client's times in milliseconds after `START`. */
export function logOf(timesByClient: Record<string, number[]>) {
  const line = (ip, time) => `${JSON.stringify({ time: new Date(START + time).toISOString(), ip })}\n`
  return Object.entries(timesByClient)
    .flatMap(([ip, times]) => times.map((time) => line(ip, time)))
    .join('')
}

/** A log in the common format, of `count` requests in one second. */
export function commonLog(client: string, count: number, request = 'GET /') {
  return `${client} - - [05/Jan/2026:00:00:00 +0000] "${request} HTTP/1.1" 200 12\n`.repeat(count)
}
