export { BANDWIDTH_OPTIONS, Bandwidth } from './bandwidth.js'
export { limitConnections } from './connections.js'
export { throttle } from './throttle.js'
