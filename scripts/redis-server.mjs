import { existsSync } from 'node:fs'
import { installTool, onPath, toolPath } from './tools.mjs'

const TOOL = ['redis-server=8', 'redis-server']

export const NO_SERVER =
  'There is no Redis server to test with. Install one (`apt install redis-server`, `brew install redis`), ' +
  'set REDIS_SERVER to the path of one, or put micromamba on PATH and run `npm test` again.'

/** The server program that the tests start, if there is one. */
export function findRedisServer() {
  return process.env.REDIS_SERVER || onPath(['redis-server', 'valkey-server']) || [toolPath(...TOOL)].find(existsSync)
}

export function installRedisServer() {
  return installTool(...TOOL)
}
