import { pipeline } from 'node:stream/promises'
import { setTimeout } from 'node:timers/promises'
import express, { type Router } from 'express'
import type { Limits } from '../limits.js'
import { meter } from '../meter.js'

/** Stands in for a query that takes three seconds. */
async function* rows(): AsyncGenerator<string> {
  yield 'row\n'
  for (let row = 1; row <= 10; row++) yield await setTimeout(300, `${row}\n`)
}

/** An export holds a slot until it ends or its client hangs up. */
export function exportRoute(limits: Limits): Router {
  const takeSlot = meter(limits, { exports: { limiter: limits.exports } })
  return express.Router().get('/export', takeSlot, async (_req, res) => {
    res.type('csv').set('X-Accel-Buffering', 'no') // nginx passes each row on as it comes
    try {
      await pipeline(rows, res)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error
    }
  })
}
