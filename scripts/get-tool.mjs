// Usage: node scripts/get-tool.mjs redis-server=6.2 redis-server
// Installs a conda-forge package into .tools/ unless it is there already, and prints the path of its program.
import { installTool } from './tools.mjs'

const [spec, program] = process.argv.slice(2)
console.log(installTool(spec, program))
