/** Bytes that survive collection, typed arrays included. Needs `--expose-gc`. */
export function memoryInUse() {
  // Array buffers are freed after the collection that finds them dead; the second one waits for that.
  globalThis.gc()
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
