import { SpillwayError } from '../errors.js'

/** Stands in for all of node/exports.ts. */
function needsNode(): never {
  const message = "throttle, bandwidth and limitConnections need Node's streams and servers, which this bundle lacks"
  throw new SpillwayError('SPILLWAY_INVALID_ARGUMENT', `${message}: run them on Node.`)
}

export { needsNode as Bandwidth, needsNode as limitConnections, needsNode as throttle }
export const BANDWIDTH_OPTIONS: readonly string[] = []
export const nodeServer = undefined
