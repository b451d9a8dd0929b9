import type { Store } from '@spillway/core'
import { Mistake } from '../mistake.js'
import type { StoreUrl } from './store-url.js'

/** What `--prefix` and `--table` say. */
export interface StoreNames {
  readonly prefix: string | undefined
  readonly table: string | undefined
}

export interface StoreSettings extends StoreNames {
  readonly timeoutMs: number
}

/**
 * Connects to one kind of store, and tries only once. The caller bounds the wait, and hides the password in what is
 * thrown. The connection ends with the process.
 */
export type Connect = (url: StoreUrl, settings: StoreSettings) => Promise<Store>

/** The first of these client libraries that is installed beside the command, or in the working directory's project. */
export function installedClient<Name extends string>(names: readonly Name[]): { name: Name; library: unknown } {
  for (const name of names) {
    const path = unlessMissing(() => require.resolve(name, { paths: [__dirname, process.cwd()] }))
    if (path !== undefined) return { name, library: require(path) }
  }
  throw new Mistake(`This store needs the package ${names.join(' or ')}. Run "npm install ${names[0]}" in your app.`)
}

/**
 * `load` must name the package in a literal `require`, which the build of the root package rewrites. The stores are not
 * optional peers, because npm would then look for their names on the registry.
 */
export function storePackage<Package>(name: string, load: () => Package): Package {
  const loaded = unlessMissing(load)
  if (loaded !== undefined) return loaded
  throw new Mistake(`This store needs the package ${name}. Install its tarball beside that of @spillway/cli.`)
}

function unlessMissing<Found>(find: () => Found): Found | undefined {
  try {
    return find()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return undefined
    throw error
  }
}
