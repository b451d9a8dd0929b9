/** A prime, so that a chunk that is lost, repeated or out of order changes the digest. */
const PERIOD = 251

/** The same `bytes` bytes, however they are cut. Each chunk is new memory, as a file's would be. */
export function* chunksOf(bytes: number, chunkBytes: number): Generator<Buffer> {
  const pattern = Buffer.alloc(chunkBytes + PERIOD, Buffer.from(Array.from({ length: PERIOD }, (_, index) => index)))
  for (let start = 0; start < bytes; start += chunkBytes) {
    const phase = start % PERIOD
    yield Buffer.from(pattern.subarray(phase, phase + Math.min(chunkBytes, bytes - start)))
  }
}
