import { SingleBar } from 'cli-progress'

/** A run that ends sooner shows no bar. */
const QUIET_MS = 1000

/** Without a `total`, `done` is shown as megabytes. */
export type OnProgress = (done: number, total: number | undefined) => void

/** Shows the progress of `work` on standard error, if that is a terminal, and clears it afterwards. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: OnProgress) => Result | Promise<Result>,
): Promise<Result> {
  let bar: SingleBar | undefined
  try {
    return await work((done, total) => {
      if (performance.now() < QUIET_MS) return
      bar ??= startBar(label, done, total)
      bar.update(done, { megabytes: Math.round(done / 1e6) })
    })
  } finally {
    bar?.stop()
  }
}

function startBar(label: string, done: number, total: number | undefined): SingleBar {
  const format = total === undefined ? `${label} {megabytes} MB` : `${label} [{bar}] {percentage}%`
  // With `linewrap`, the bar changes no setting of the terminal, so Ctrl-C has none to restore.
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true })
  bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { megabytes: Math.round(done / 1e6) })
  return bar
}
