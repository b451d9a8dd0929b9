// Prints, for each scenario and each size given, how many blocks of the algorithms' code its calls ran in memory.
// It is a program because V8 counts blocks only in code that is loaded after counting starts.
import { Session } from 'node:inspector/promises'
import { scenarios } from './scenarios.mjs'

const session = new Session()
session.connect()
await session.post('Profiler.enable')
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true })
const { createLimiter, memoryStore } = await import('@spillway/core')

async function stepsSinceLastAsked() {
  const { result } = await session.post('Profiler.takePreciseCoverage')
  return result
    .filter(({ url }) => url.includes('/algorithms/'))
    .flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges))
    .reduce((sum, { count }) => sum + count, 0)
}

function start(policy) {
  const clock = { now: 0 }
  return { clock, limiter: createLimiter({ name: 'api', ...policy, store: memoryStore({ clock: () => clock.now }) }) }
}

const results = {}
for (const [name, scenario] of Object.entries(scenarios)) {
  results[name] = []
  for (const size of process.argv.slice(2)) {
    const { calls, remaining: expected } = await scenario(start, Number(size))
    await stepsSinceLastAsked()
    const remaining = await calls()
    results[name].push({ expected, remaining, work: await stepsSinceLastAsked() })
  }
}
console.log(JSON.stringify(results))
