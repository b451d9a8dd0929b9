import { type Share, shareOf } from './share.js'

/** The limit to paste is this many times the need of the busiest client that it spares. */
export const HEADROOM = 2
/** The limit to paste denies only clients that need over this many times as much as any that it spares. */
const FAR_BUSIER = 4
/** Such as a page and its icon. A crowd of these says nothing of what a client that stays will need. */
const PASSER_BY = 2

export interface Limits {
  /** The least that denies at most the share of all clients. */
  readonly least: number
  /** The least that denies nobody. */
  readonly sparesAll: number
  readonly toPaste: number
}

/** `needs` has the least limit that spares each client, least first. `share` of the clients may be denied. */
export function limitsFor(needs: Uint32Array, share: Share): Limits {
  const last = needs.length - 1
  const staying = needs.reduce((count, need) => count + Number(need > PASSER_BY), 0)
  let busiestSpared = last - shareOf(share, staying)
  // A share alone cuts through ordinary clients wherever it happens to fall.
  while (busiestSpared < last && needs[busiestSpared + 1] <= FAR_BUSIER * needs[busiestSpared]) busiestSpared++
  return {
    least: needs[last - shareOf(share, needs.length)],
    sparesAll: needs[last],
    toPaste: HEADROOM * needs[busiestSpared],
  }
}
