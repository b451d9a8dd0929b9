import { setImmediate } from 'node:timers/promises'

/** The heap and array buffers that survive a collection. Needs `--expose-gc`. */
export async function bytesInUse(): Promise<number> {
  // Array buffers are freed after the collection that finds them.
  for (let pass = 0; pass < 3; pass++) await setImmediate(gc?.())
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
