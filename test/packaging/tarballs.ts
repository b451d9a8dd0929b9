import { join } from 'node:path'
import { inject } from 'vitest'

export function tarballOf({ manifest }): string {
  const name = manifest.name.replace('@', '').replace('/', '-')
  return join(inject('folders').repository, 'tarballs', `${name}-${manifest.version}.tgz`)
}
