import type { Store } from '@spillway/core'
import { engineOf, limiterOf, type SeenListing } from '@spillway/core/internal'
import type { Command } from 'commander'
import { NO_LIMITERS } from '../operating/running-limiter.js'
import { type StoreFlags, subcommand, withStore } from '../operating/subcommand.js'
import { limitText, timeSpan } from '../operating/wording.js'
import { counted } from '../report/figures.js'
import { shown } from '../terminal/escape.js'
import { warn } from '../terminal/output.js'
import { aligned } from '../terminal/table.js'

export function addStatus(program: Command): void {
  subcommand(program, 'status', 'list the limiters that have admin: true', 'status --store redis://host:6379').action(
    run,
  )
}

function run(flags: StoreFlags): Promise<void> {
  return withStore(flags, async (store, listings) => {
    if (listings.length === 0) return { json: [], paragraphs: [NO_LIMITERS] }
    const described = await Promise.all(listings.map((listing) => describe(listing, store)))
    return { json: described.map(({ json }) => json), paragraphs: described.map(({ text }) => text) }
  })
}

async function describe(listing: SeenListing, store: Store): Promise<{ json: object; text: string }> {
  const { name, dryRun, ageMs } = listing
  const headline = `${name}${dryRun ? ' (dry run)' : ''}: seen ${timeSpan(ageMs)} ago`
  const limiter = copyOf(listing, store)
  if (limiter === undefined) return { json: { ...listing, overrides: null }, text: headline }
  const overrides = (await limiter.admin.overrides()).length
  const rows = engineOf(limiter).plans.all.flatMap(({ label, rules }) =>
    rules.length === 0
      ? [[shown(label), '', '', 'unlimited']]
      : rules.map((rule) => [shown(label), rule.name, rule.algorithmName, limitText(rule)]),
  )
  const policies = aligned([['plan', 'policy', 'algorithm', 'limit in the code'], ...rows], 4)
  return { json: { ...listing, overrides }, text: `${headline}, ${counted(overrides, 'override')}\n${policies}` }
}

/** A later release may publish an option that this one does not know. That must not hide the other limiters. */
function copyOf(listing: SeenListing, store: Store): ReturnType<typeof limiterOf> | undefined {
  try {
    return limiterOf(listing, store)
  } catch (error) {
    warn(`The policies of limiter "${listing.name}" cannot be read: ${(error as Error).message}`)
    return undefined
  }
}
