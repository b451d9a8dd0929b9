// What is made of Node's streams and servers. `imports` in package.json keeps it out of a bundle for a platform
// without Node. As in platform.ts, the types are written out so that no declaration names `#node-only`.

import * as chosen from '#node-only'
import type * as OnNode from './node/exports.js'

export const limitConnections: typeof OnNode.limitConnections = chosen.limitConnections
export const throttle: typeof OnNode.throttle = chosen.throttle
export const Bandwidth: typeof OnNode.Bandwidth = chosen.Bandwidth
export const BANDWIDTH_OPTIONS: readonly string[] = chosen.BANDWIDTH_OPTIONS
/** For an adapter that runs on a Node server and elsewhere too. */
export const nodeServer: typeof OnNode.nodeServer | undefined = chosen.nodeServer
