// Builds the released commit into .tools/ unless it is there already, and prints its folder.
import { buildReleased } from './released.mjs'

console.log(buildReleased())
