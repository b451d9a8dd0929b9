// Taken on loading, so that fake timers which a test turns on later do not stop the check.
const { setTimeout, clearTimeout } = globalThis

/** Something did not answer in time. */
export class Silence extends Error {}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds))
}

/** Makes the call in this very tick, so that calls that are made together do race. */
export function answerWithin<Answer>(seconds: number, name: string, call: () => Answer): Promise<Awaited<Answer>> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Silence(`"${name}" did not answer within ${seconds} seconds`))
    const timer = setTimeout(giveUp, seconds * 1000)
    new Promise<Awaited<Answer>>((answer) => answer(call() as Awaited<Answer>))
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })
}
