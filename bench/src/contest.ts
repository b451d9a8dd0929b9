import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { Workloads } from './worker.js'

/** A workload and its settings. `ports` is filled in for those that need a server. */
export type Work = {
  [Name in keyof Workloads]: { workload: Name; settings: Omit<Parameters<Workloads[Name]>[1], 'ports'> }
}[keyof Workloads]

export interface Schedule {
  readonly warmUps: number
  readonly rounds: number
  /** How many processes in turn do those warm-ups and rounds. Two runs of one program differ, in what V8 makes of it. */
  readonly processes: number
}

interface Runner {
  readonly ready: Promise<unknown>
  round(): Promise<number>
  stop(): Promise<void>
}

/** Each contender's typical figure. Each has a process of its own, and they take turns, so that drift hits all alike. */
export async function contest(work: Work, contenders: readonly string[], schedule: Schedule): Promise<number[]> {
  const figures = contenders.map((): number[] => [])
  for (let generation = 0; generation < schedule.processes; generation++) {
    const runners = contenders.map((contender) => start(work, contender))
    try {
      await Promise.all(runners.map(({ ready }) => ready))
      for (let round = -schedule.warmUps; round < schedule.rounds; round++) {
        for (let turn = 0; turn < contenders.length; turn++) {
          const index = (turn + generation + Math.max(0, round)) % contenders.length
          const figure = await runners[index].round()
          if (round >= 0) figures[index].push(figure)
          // A process that has done its rounds may hold much memory.
          if (round === schedule.rounds - 1) await runners[index].stop()
        }
      }
    } finally {
      await Promise.all(runners.map((runner) => runner.stop()))
    }
  }
  return figures.map(trimmedMean)
}

/** Leaves out the highest and the lowest tenth. A median would jump on a machine that has two speeds. */
function trimmedMean(figures: readonly number[]): number {
  const trimmed = Math.ceil((figures.length - 2) / 10)
  const kept = figures.toSorted((a, b) => a - b).slice(trimmed, figures.length - trimmed)
  return kept.reduce((sum, figure) => sum + figure) / kept.length
}

function start({ workload, settings }: Work, contender: string): Runner {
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
  return {
    ready: answer(),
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
