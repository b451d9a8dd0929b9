// Charges one key without a pause, and prints a dot for each call that was admitted, until it is killed.
import { writeSync } from 'node:fs'
import { createLimiter } from '@spillway/core'
import { sqliteStore } from '@spillway/sqlite'
import { open } from './open.mjs'

const { file, options, dieAtCommit } = JSON.parse(process.argv[2])
const database = open(file)
let commits = 0
const exec = (sql) =>
  sql === 'COMMIT' && ++commits === dieAtCommit ? process.kill(process.pid, 'SIGKILL') : database.exec(sql)
const store = sqliteStore({ database: { exec, prepare: (sql) => database.prepare(sql) }, timeout: '15s' })
const limiter = createLimiter({ store, ...options })
for (;;) writeSync(1, (await limiter.consume('key')).degraded ? '!' : '.')
