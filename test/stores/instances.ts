import { fork } from 'node:child_process'
import { once } from 'node:events'

/** Runs one of `programs/` once for each of `settings`. Resolves when all are connected. */
export async function startInstances(program: string, settings: object[]) {
  const url = new URL(`programs/${program}`, import.meta.url)
  const children = settings.map((own) => fork(url, [JSON.stringify(own)], { execArgv: [] }))
  await answersOf(children)
  return children
}

export function stopInstances(children) {
  for (const child of children) child.kill()
}

/** Each one's next message. */
export const answersOf = (children) => Promise.all(children.map(async (child) => (await once(child, 'message'))[0]))
