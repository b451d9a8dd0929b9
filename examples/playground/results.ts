import type { Policy } from '@spillway/core'
import type { Settings } from './settings.js'
import { OUTCOMES, type Run, simulate, type TimedAlgorithm } from './simulate.js'
import { type Drawing, drawSwatch, drawTimelines, EDGES_LEGEND, LEGEND } from './timeline.js'

const SUMMARIES: Record<TimedAlgorithm, string> = {
  'fixed-window': `Resets all at once, so nearly twice the limit can pass around an edge. ${EDGES_LEGEND}`,
  'sliding-window': 'A hard cap on every span of one window.',
  'sliding-window-counter': 'Estimates the sliding window from two counts.',
  'token-bucket': 'Admits a burst at once, then refills at a steady rate.',
  'leaky-bucket': 'Queues a burst, for up to 30 seconds, and lets it out evenly.',
}

/** The part of the page that follows the controls. Settings are numbers and fixed choices, so need no escaping. */
export function resultsHtml(settings: Settings): string {
  const simulation = simulate(settings)
  const { blockSize, traffic, runs } = drawTimelines(simulation)
  return `
    <ul class="legend" aria-label="Legend">
      ${OUTCOMES.map((outcome) => `<li>${drawSwatch(outcome)} ${LEGEND[outcome]}</li>`).join('')}
    </ul>
    <section class="row traffic">
      <div><h2>Traffic</h2><p>${simulation.arrivals.length} requests from one client.</p></div>
      <div>${traffic.svg}${scaleHtml(blockSize)}</div>
    </section>
    ${runs.map((run) => runHtml(run, blockSize)).join('')}`
}

function runHtml({ policy, times, peak, svg }: Run & Drawing, blockSize: number): string {
  const { immediate, delayed, denied } = times
  const totals = [
    `<li><b>${immediate.length + delayed.length}</b> admitted</li>`,
    `<li>${drawSwatch('delayed')} <b>${delayed.length}</b> of them delayed</li>`,
    `<li>${drawSwatch('denied')} <b>${denied.length}</b> denied</li>`,
  ]
  return `
    <section class="row" aria-label="${policy.algorithm}">
      <div>
        <h2>${policy.algorithm}</h2>
        <p>${SUMMARIES[policy.algorithm]}</p>
        <ul class="totals">${totals.join('')}</ul>
        <p class="peak">Most let through in any ${policy.window}: <b>${peak}</b></p>
      </div>
      <div>
        ${svg}${scaleHtml(blockSize)}
        <div class="line">
          <code>${rateLimitLine(policy)}</code>
          <button type="button" aria-label="Copy the ${policy.algorithm} line">Copy</button>
        </div>
      </div>
    </section>`
}

function scaleHtml(blockSize: number): string {
  return blockSize > 1 ? `<small class="scale">A full block is ${blockSize} requests.</small>` : ''
}

function rateLimitLine(policy: Policy): string {
  const options = Object.entries(policy).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? `'${value}'` : value}`,
  )
  return `rateLimit({ ${options.join(', ')} })`
}
