// What every subcommand that works on a store has in common.
import { SpillwayError, type Store } from '@spillway/core'
import { listedLimiters, type SeenListing } from '@spillway/core/internal'
import { type Command, Option } from 'commander'
import { Mistake } from '../mistake.js'
import { openStore, storeFailure } from '../stores/open-store.js'
import { readStoreUrl } from '../stores/store-url.js'
import { print, printJson, warn } from '../terminal/output.js'

export interface StoreFlags {
  readonly store?: string
  readonly prefix?: string
  readonly table?: string
  readonly json?: boolean
}

/** One result, for programs and for people. */
export interface Answer {
  readonly json: object
  readonly paragraphs: readonly string[]
}

export function subcommand(program: Command, usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .addOption(
      new Option('--store <url>', "the service's store, as redis://…, postgres://… or sqlite:PATH").env(
        'SPILLWAY_STORE',
      ),
    )
    .option('--prefix <text>', "a Redis store's prefix, if the service sets one")
    .option('--table <name>', "a PostgreSQL or SQLite store's table, if the service sets one")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `\nExample:\n  spillway ${example}`)
}

/** Connects, and prints the answer of `work`. */
export async function withStore(
  flags: StoreFlags,
  work: (store: Store, listings: readonly SeenListing[]) => Promise<Answer>,
): Promise<void> {
  const url = readStoreUrl(flags.store)
  // The library's other warnings are about the service's own options, or say what a service does in an outage.
  process.removeAllListeners('warning').on('warning', ({ code, message }: NodeJS.ErrnoException) => {
    if (code === 'SPILLWAY_BAD_ADMIN_DATA') warn(message)
  })
  try {
    const store = await openStore(url, { prefix: flags.prefix?.trim(), table: flags.table?.trim() })
    const listings = await listedLimiters(store).catch((cause) => Promise.reject(storeFailure(url, cause)))
    const { json, paragraphs } = await work(store, listings)
    if (flags.json) printJson(json)
    else print(paragraphs)
  } catch (error) {
    if (!(error instanceof SpillwayError)) throw error
    throw error.code === 'SPILLWAY_STORE_DOWN' ? storeFailure(url, error.cause ?? error) : inTermsOfFlags(error)
  }
}

/** Makes a change and reads its result. If the store fails meanwhile, the change may have reached it. */
export async function changing<Result>(change: () => Promise<unknown>, read: () => Promise<Result>): Promise<Result> {
  try {
    await change()
    return await read()
  } catch (error) {
    if (error instanceof SpillwayError && error.code === 'SPILLWAY_STORE_DOWN') {
      warn('The change may have been made. Check with "peek" or "overrides" before you repeat it.')
    }
    throw error
  }
}

function inTermsOfFlags({ message }: SpillwayError): Mistake {
  return new Mistake(
    message
      .replace(/^(?:Option "|The )(\w+)"? cannot be undefined/, '--$1 is missing')
      .replace(/^Option "(\w+)"/, '--$1')
      .replace(/(give|set|give a) "(limit|plan|policy)"/g, '$1 --$2'),
  )
}
