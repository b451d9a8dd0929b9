// One of the processes that share a SQLite file. It answers each message with how many calls it made in a round.
import { AMPLE } from '../contenders/allowance.js'
import { sqliteDecider } from '../contenders/sqlite.js'
import { callFor, callInParallel } from './calls.js'
import { addresses } from './keys.js'

const KEYS = 10_000
/** Long enough that a process that waits for the file at the end does not decide the figure. */
const ROUND_MS = 300

const [name, file, inFlight] = process.argv.slice(2)
const decider = await sqliteDecider(name, AMPLE, file)
const nextKey = addresses(KEYS)
await callInParallel(decider, nextKey, KEYS, 1)
process.on('disconnect', () => process.exit())
process.on('message', async () => process.send?.((await callFor(decider, nextKey, ROUND_MS, Number(inFlight))).calls))
process.send?.('ready')
