import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { Workloads } from './worker.js'

/** A workload and its settings. `ports` is filled in for those that need Redis. */
export type Work = {
  [Name in keyof Workloads]: { workload: Name; settings: Omit<Parameters<Workloads[Name]>[1], 'ports'> }
}[keyof Workloads]

export interface Schedule {
  readonly warmUps: number
  readonly rounds: number
  /** Whether each round needs a new process. */
  readonly fresh?: boolean
}

interface Runner {
  round(): Promise<number>
  stop(): Promise<void>
}

/** Each contender's median. Each has a process of its own, and they take turns, so that drift hits all alike. */
export async function contest(work: Work, contenders: readonly string[], schedule: Schedule): Promise<number[]> {
  const figures = contenders.map((): number[] => [])
  const runners: (Runner | undefined)[] = []
  try {
    for (let round = -schedule.warmUps; round < schedule.rounds; round++) {
      for (let turn = 0; turn < contenders.length; turn++) {
        const index = (turn + Math.max(0, round)) % contenders.length
        const runner = runners[index] ?? (await start(work, contenders[index]))
        runners[index] = runner
        const figure = await runner.round()
        if (round >= 0) figures[index].push(figure)
        if (!schedule.fresh) continue
        await runner.stop()
        runners[index] = undefined
      }
    }
  } finally {
    await Promise.all(runners.map((runner) => runner?.stop()))
  }
  return figures.map((all) => all.toSorted((a, b) => a - b)[all.length >> 1])
}

async function start({ workload, settings }: Work, contender: string): Promise<Runner> {
  const child = fork(new URL('worker.js', import.meta.url), [workload, contender, JSON.stringify(settings)], {
    execArgv: ['--expose-gc'],
    env: { ...process.env, NODE_ENV: 'production' },
  })
  const exit = once(child, 'exit')
  async function answer(): Promise<number> {
    const message = await Promise.race([once(child, 'message'), exit.then(() => undefined)])
    if (message === undefined) throw new Error(`${contender} failed at ${workload}`)
    return message[0]
  }
  await answer()
  return {
    round() {
      child.send('round')
      return answer()
    },
    async stop() {
      child.kill()
      await exit
    },
  }
}
