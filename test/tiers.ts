// `npm test` runs a sample of what `npm run test:matrix` runs. CONTRIBUTING.md says what belongs in which.
import { test } from 'vitest'

export const isMatrix = process.env.TIER === 'matrix'

/** Cases for the matrix alone, to spread into a list. */
export const inMatrix = <Case>(...cases: Case[]) => (isMatrix ? cases : [])

/** How many random cases to try: `full` in the matrix, and otherwise a fifth, though never under five. */
export const sampleSize = (full: number) => (isMatrix ? full : Math.min(full, Math.max(5, Math.ceil(full / 5))))

/** `test`, for the matrix alone. Elsewhere it is left out and not skipped, since a skip reports a missing program. */
export const matrixTest = isMatrix ? test : () => {}
