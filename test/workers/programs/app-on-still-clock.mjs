// biome-ignore assist/source/organizeImports: the clock must be replaced before the app loads.
import { onStillClock } from './still-clock.mjs'
import app from './app.mjs'

export { SpillwayObject } from './app.mjs'

export default onStillClock(app)
