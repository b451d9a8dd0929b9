import { createHash } from 'node:crypto'
import { rulesOf } from '../candidates/rules.js'
import type { ReadOptions, RequestLog } from '../logs/request-log.js'
import { caveats } from '../replay/caveats.js'
import type { ReplayResult } from '../replay/result.js'
import { shown } from '../terminal/escape.js'
import { counted, dateAndTime, figure, moreClients, share } from './figures.js'
import { lineToPaste, stepsAfterPasting } from './line-to-paste.js'
import { html, Markup, sourceOf } from './markup.js'
import { peakRates, peakRatesTable } from './peak-rates.js'
import { STYLE } from './style.js'
import { timeline } from './timeline.js'
import { waits } from './waits.js'

const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64')
const CONTENT_SECURITY_POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`

interface ReportOptions extends ReadOptions {
  /** How many denied clients to name for each candidate. */
  readonly top: number
}

/** One page, in pieces, that shows what each candidate would have done to `log`. It has no script and fetches nothing. */
export function htmlReport(
  log: RequestLog,
  results: readonly ReplayResult[],
  options: ReportOptions,
): Iterable<string> {
  const hasRequests = log.times.length > 0
  const warnings = caveats(
    log,
    results.map(({ candidate }) => candidate),
  )
  return sourceOf(html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Spillway replay</title>
  <style>${new Markup([STYLE])}</style>
</head>
<body>
  <header>
    <h1>Whom would ${results.length === 1 ? 'this limit' : 'these limits'} have denied?</h1>
    <p>${summary(log)}</p>
    ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
  </header>
  <main>
    ${section(
      'Candidates',
      cards(results, (result) => totals(log, result, stepsAfterPasting(options))),
    )}
    ${hasRequests && section('Traffic and denials', timeline(log.times, results))}
    ${hasRequests && section('Peak rates', peaks(log, results))}
    ${section(
      'Most denied clients',
      cards(results, (result) => deniedClients(result, options.top)),
    )}
  </main>
</body>
</html>
`)
}

function summary({ times, keys, skipped }: RequestLog): Markup {
  const [first, last] = [times[0], times[times.length - 1]]
  const at = (time: number): Markup => html`<time>${dateAndTime(time)}</time>`
  const when =
    times.length > 0 &&
    (first === last ? html`, at ${at(first)} UTC` : html`, between ${at(first)} and ${at(last)} UTC`)
  return html`${counted(times.length, 'request')} from ${counted(keys.length, 'client')}${when}.
    ${skipped > 0 && `${counted(skipped, 'line')} held no request.`}`
}

function section(title: string, body: Markup): Markup {
  return html`<section aria-label="${title}"><h2>${title}</h2>${body}</section>`
}

function cards(results: readonly ReplayResult[], body: (result: ReplayResult) => Markup): Markup {
  return html`<div class="cards">${results.map(
    (result) => html`<article class="card"><h3>${shown(result.candidate.name)}</h3>${body(result)}</article>`,
  )}</div>`
}

function totals({ times, keys }: RequestLog, result: ReplayResult, steps: readonly string[]): Markup {
  const total = (label: string, count: number, whole: number, of: string): Markup =>
    html`<div><dt>${label}</dt><dd><b>${figure(count)}</b><small>${share(count, whole)} of ${of}</small></dd></div>`
  return html`<dl>
      ${total('Denied', result.denied, times.length, 'requests')}
      ${total('Clients denied', result.clientsDenied, keys.length, 'clients')}
      ${total('Admitted', result.admitted, times.length, 'requests')}
      ${total('Of them delayed', result.delayed, result.admitted, 'admitted')}
    </dl>
    ${result.delayed > 0 && html`<p class="warning">It ${waits(result, keys.length)}</p>`}
    <code class="paste">${unbrokenOptions(lineToPaste(result.candidate.policies))}</code>
    ${steps.map((step) => html`<p>${step}</p>`)}`
}

/** A browser would break `'token-bucket'` at its hyphen. */
function unbrokenOptions(line: string): Markup[] {
  return line.split(/(?<=[,{] )/).map((option) => html`<span>${option}</span>`)
}

function peaks(log: RequestLog, results: readonly ReplayResult[]): Markup {
  const byWindow = new Map<number, Uint32Array>()
  const tables = ({ candidate }: ReplayResult): Markup => {
    const rules = rulesOf(candidate.policies)
    if (rules.length === 0) return html`<p>It has no limit.</p>`
    return html`${rules.map((rule) => {
      const rates = byWindow.get(rule.window) ?? peakRates(log, rule.window)
      byWindow.set(rule.window, rates)
      return peakRatesTable(rates, rule)
    })}`
  }
  return html`<p>Each client counts once, at its busiest. A peak above the limit is not always denied: a bucket allows
    a burst, and a fixed window starts afresh. A small <code>burst</code> can deny a client below the limit.</p>
    ${cards(results, tables)}`
}

function deniedClients({ mostDenied, clientsDenied }: ReplayResult, top: number): Markup {
  if (clientsDenied === 0) return html`<p>No client was denied.</p>`
  function* rows(): Generator<Markup> {
    for (const { key, requests, denied } of mostDenied(top)) {
      yield html`<tr><th scope="row"><code>${shown(key)}</code></th><td>${figure(requests)}</td><td>${figure(denied)}</td></tr>`
    }
  }
  return html`<table class="clients">
      <thead><tr><th scope="col">Client</th><th scope="col">Requests</th><th scope="col">Denied</th></tr></thead>
      <tbody>${rows()}</tbody>
    </table>
    ${clientsDenied > top && html`<p>${moreClients(clientsDenied - top)}</p>`}`
}
