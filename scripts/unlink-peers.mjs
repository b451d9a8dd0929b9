// Bun builds a git dependency where it is installed, and keeps the node_modules that the build made. The peers in there
// would hide the app's own: metrics would go to a second prom-client, and the types would extend a second Fastify.
import { rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ROOT, umbrella } from './packages.mjs'

if (basename(dirname(ROOT)) === 'node_modules') {
  for (const name of [...Object.keys(umbrella.manifest.peerDependencies), '@types/node']) {
    rmSync(join(ROOT, 'node_modules', name), { recursive: true, force: true })
  }
}
