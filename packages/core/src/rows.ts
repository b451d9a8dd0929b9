// What the stores over rows need from the core, which a program on Redis does without. Like internal.ts, it is not
// covered by the compatibility promise.

export { FORMAT, Row, storedRow } from './stores/rows/row.js'
export { rowStore } from './stores/rows/row-store.js'
