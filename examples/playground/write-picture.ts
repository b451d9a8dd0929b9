import { writeFileSync } from 'node:fs'
import { drawPicture } from './picture.js'

// Relative to the built file, in examples/dist/playground.
writeFileSync(new URL('../../../docs/algorithms.svg', import.meta.url), drawPicture())
console.log('Wrote docs/algorithms.svg')
