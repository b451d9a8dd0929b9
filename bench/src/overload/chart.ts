import { SHEDDERS } from '../contenders/shedders.js'
import { type Measurement, servedRate } from './measure.js'
import { BOTTLENECKS, type Service } from './scenarios.js'

const PANEL = 320
const HEIGHT = 340
const COLOURS = ['#0369a1', '#6b7280', '#c2410c', '#15803d']
const DASHES = ['none', '2 3', '8 3', '8 3 2 3']

const x = (load: number): number => Math.round(50 + load * 84)
const y = (share: number): number => Math.round(270 - share * 180)
const stroke = (contender: number): string =>
  `fill="none" stroke="${COLOURS[contender]}" stroke-width="2" stroke-dasharray="${DASHES[contender]}"`

function panel(service: Service, measurements: readonly Measurement[]): string {
  const lines = SHEDDERS.map((name, index) => {
    const points = measurements
      .filter(({ scenario, contender }) => scenario.charted && scenario.service === service && contender === name)
      .map((measurement) => [x(measurement.phase.load), y(servedRate(measurement) / measurement.capacity)])
    const dots = points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${COLOURS[index]}"/>`)
    return `<polyline points="${points.join(' ')}" ${stroke(index)}/>${dots.join('')}`
  })
  return [
    `<text x="${x(0)}" y="58" font-weight="bold">${service.title}</text>`,
    ...[0, 0.25, 0.5, 0.75, 1].map(
      (share) =>
        `<path d="M${x(0)} ${y(share)}H${x(3)}" stroke="#e5e7eb"/><text x="${x(0) - 6}" y="${y(share) + 4}" text-anchor="end">${share * 100}%</text>`,
    ),
    ...[0, 1, 2, 3].map((load) => `<text x="${x(load)}" y="${y(0) + 18}" text-anchor="middle">${load}×</text>`),
    ...lines.toReversed(),
  ].join('\n')
}

/** An SVG of requests served in time against load offered, with a panel for each bottleneck. */
export function overloadChart(measurements: readonly Measurement[]): string {
  const width = PANEL * BOTTLENECKS.length
  const title = 'Requests served in time (share of capacity) against load offered (times capacity)'
  const panels = BOTTLENECKS.map(
    (service, index) => `<g transform="translate(${index * PANEL})">\n${panel(service, measurements)}\n</g>`,
  )
  const legend = SHEDDERS.map(
    (name, index) =>
      `<path d="M${50 + index * 210} 318h32" ${stroke(index)}/><text x="${88 + index * 210}" y="322">${name}</text>`,
  )
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${HEIGHT}" font-family="sans-serif" font-size="12" fill="#111827">
<title>${title}</title>
<rect width="${width}" height="${HEIGHT}" fill="#fff"/>
<text x="12" y="24" font-size="14" font-weight="bold">${title}</text>
${[...panels, ...legend].join('\n')}
</svg>
`
}
