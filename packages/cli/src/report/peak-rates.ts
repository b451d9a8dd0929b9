import { durationText, type Rule } from '@spillway/core/internal'
import type { RequestLog } from '../logs/request-log.js'
import { counted, figure, percent, share } from './figures.js'
import { html, type Markup } from './markup.js'

/** Each client's most requests in any `windowMs`, least first. */
export function peakRates({ times, clients, keys }: RequestLog, windowMs: number): Uint32Array {
  const inWindow = new Uint32Array(keys.length)
  const peaks = new Uint32Array(keys.length)
  let oldest = 0
  for (let index = 0; index < times.length; index++) {
    while (times[oldest] <= times[index] - windowMs) inWindow[clients[oldest++]]--
    const client = clients[index]
    if (++inWindow[client] > peaks[client]) peaks[client] = inWindow[client]
  }
  return peaks.sort()
}

/** The clients whose peak is from `least` to `most`. */
interface Band {
  readonly least: number
  readonly most: number
  readonly clients: number
}

/** How `peaks` are spread, with a line at the rule's limit. */
export function peakRatesTable(peaks: Uint32Array, { limit, window }: Rule): Markup {
  const bands = bandsOf(peaks, limit)
  const fullest = Math.max(...bands.map(({ clients }) => clients))
  const within = bands.filter(({ most }) => most <= limit)
  const above = bands.slice(within.length)
  const clientsAbove = above.reduce((sum, { clients }) => sum + clients, 0)
  const row = ({ least, most, clients }: Band): Markup => {
    const width = percent(Math.max(0.01, clients / fullest))
    return html`<tr><th scope="row">${figure(least)}${most > least && `–${figure(most)}`}</th>
      <td class="bar">${
        clients > 0 &&
        html`<svg width="100%" height="12" aria-hidden="true"><rect class="${most > limit ? 'denied' : 'admitted'}" width="${width}" height="12" rx="2"/></svg>`
      }</td><td>${figure(clients)}</td></tr>`
  }
  return html`<table class="peaks">
      <thead><tr><th scope="col" colspan="2">Most requests in any ${durationText(window)}</th><th scope="col">Clients</th></tr></thead>
      <tbody>${within.map(row)}<tr class="limit"><td colspan="3"><span>limit: ${figure(limit)}</span></td></tr>${above.map(row)}</tbody>
    </table>
    <p>${counted(clientsAbove, 'client')} (${share(clientsAbove, peaks.length)}) went above the limit.
      The highest peak is ${figure(peaks[peaks.length - 1])}.</p>`
}

/** Bands end at 1, 2, 5, 10, 20 and so on, and at `limit`, so that none straddles it. */
function bandsOf(peaks: Uint32Array, limit: number): Band[] {
  const roundEnds = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat()
  const ends = [...new Set([...roundEnds, limit])].filter((end) => end > 0).sort((a, b) => a - b)
  const bands: Band[] = []
  for (let next = 0; next < peaks.length; ) {
    const most = ends[bands.length]
    const first = next
    while (next < peaks.length && peaks[next] <= most) next++
    bands.push({ least: (bands.at(-1)?.most ?? 0) + 1, most, clients: next - first })
  }
  return bands.slice(bands.findIndex(({ clients }) => clients > 0))
}
