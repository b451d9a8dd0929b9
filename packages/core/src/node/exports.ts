import { nodeFramework } from './framework.js'
import { tookSlots } from './slots.js'

export { BANDWIDTH_OPTIONS, Bandwidth } from './bandwidth.js'
export { limitConnections } from './connections.js'
export { throttle } from './throttle.js'

export const nodeServer = { nodeFramework, tookSlots }
