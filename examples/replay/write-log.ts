// node examples/dist/replay/write-log.js FILE [LINES]
// Writes a sample access log in the combined format: one day, or as many days as fill LINES. It is the same each time.
import { appendFileSync, writeFileSync } from 'node:fs'
import { DAY, oneDay, type Request, seeded } from './traffic.js'

const SEED = 429
const FIRST_DAY = Date.UTC(2025, 2, 10)
/** The time of day at each second. Formatting a date for each line would take most of the run. */
const CLOCK = Array.from({ length: DAY / 1000 }, (_, second) => new Date(second * 1000).toISOString().slice(11, 19))

function logLines(midnight: number, requests: Request[]): string {
  const date = new Date(midnight).toUTCString().slice(5, 16).replaceAll(' ', '/')
  return requests
    .map(({ start, address, agent, target, status, bytes }) => {
      const time = `${date}:${CLOCK[Math.floor(start / 1000)]} +0000`
      return `${address} - - [${time}] "${target} HTTP/1.1" ${status} ${bytes} "-" "${agent}"\n`
    })
    .join('')
}

const [file, lines] = process.argv.slice(2)
if (file === undefined || (lines !== undefined && !/^[1-9]\d*$/.test(lines))) {
  console.error('Usage: write-log.js FILE [LINES], where LINES is a whole number such as 1000000')
  process.exit(2)
}

const random = seeded(SEED)
let left = lines === undefined ? undefined : Number(lines)
writeFileSync(file, '')
for (let midnight = FIRST_DAY; left !== 0; midnight += DAY) {
  const requests = oneDay(random).slice(0, left)
  appendFileSync(file, logLines(midnight, requests))
  left = left === undefined ? 0 : left - requests.length
}
