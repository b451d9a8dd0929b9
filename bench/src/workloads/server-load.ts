// Sends `amount` requests to `url` for each message.
import { createRequire } from 'node:module'

const autocannon = createRequire(import.meta.url)('autocannon')

process.on('message', async ({ url, amount }: { url: string; amount: number }) => {
  // It notices that it is done only when it takes a sample.
  const result = await autocannon({
    url,
    amount,
    connections: 10,
    pipelining: 10,
    sampleInt: 10,
    skipAggregateResult: true,
  })
  process.send?.({ succeeded: result['2xx'], answered: result.totalCompletedRequests + result.errors })
})
process.on('disconnect', () => process.exit())
process.send?.('ready')
