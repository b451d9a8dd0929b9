// Builds each release into .tools/ unless it is there already, and prints its folder.
import { buildReleased, RELEASED_COMMITS } from './released.mjs'

for (const commit of RELEASED_COMMITS) console.log(buildReleased(commit))
