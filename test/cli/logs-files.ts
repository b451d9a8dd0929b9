import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { readLogs } from '../../packages/cli/dist/logs/read-logs.js'

export const folder = mkdtempSync(join(tmpdir(), 'spillway-logs-'))
afterAll(() => rmSync(folder, { recursive: true }))

let count = 0
export function saved(content) {
  const file = join(folder, `${count++}.log`)
  writeFileSync(file, content)
  return file
}

export const read = (content, options = {}) => readLogs([saved(content)], options)
export const keysOf = (log) => [...log.clients].map((client) => log.keys[client])

export const T = Date.UTC(2026, 11, 26, 6, 28, 37)
export const combined = (client = '192.0.2.1', request = 'GET / HTTP/1.1', extras = '') =>
  `${client} - - [26/Dec/2026:06:28:37 +0000] "${request}" 200 2 "-" "a \\"b\\" 1.000"${extras}\n`

// No real server wrote these. They follow the vendors' descriptions.
export const ALB =
  'h2 2026-12-26T06:28:39.500000Z app/a/1 192.0.2.1:4000 10.0.0.1:80 0.001 2.000 0.000 200 200 34 366 "GET https://example.com:443/api/a?b HTTP/2.0" "curl/8" - - arn:a "Root=1" "-" "-" 0 2026-12-26T06:28:37.250000Z "forward" "-" "-"\n'
export const CLOUDFRONT =
  '#Version: 1.0\n#Fields: date time x-edge-location c-ip cs-method cs-uri-stem cs(User-Agent) time-taken\n2026-12-26\t06:28:39\tAMS1\t192.0.2.1\tGET\t/api/a\ta b\t1.750\n'
