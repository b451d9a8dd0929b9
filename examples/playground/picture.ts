import type { Settings } from './settings.js'
import { OUTCOMES, simulate } from './simulate.js'
import { type Drawing, drawSwatch, drawTimelines, EDGES_LEGEND, LEGEND, totalsText } from './timeline.js'

const SETTINGS: Settings = { limit: 10, window: '10s', burst: 6, shape: 'edge' }

const WIDTH = 880
const MARGIN = 24
const TIMELINE_LEFT = 276
const LEGEND_LEFTS = [0, 300, 650]
const ROWS_TOP = 80
const ROW_PADDING = 10
const LEAST_ROW_HEIGHT = 56

/** The README's picture. It brings its own background, so it reads the same on a light page and a dark one. */
export function drawPicture(): string {
  const { limit, window, burst } = SETTINGS
  const simulation = simulate(SETTINGS)
  const { traffic, runs } = drawTimelines(simulation)
  const title = `A spike at a window's edge, under a limit of ${limit} in ${window} (burst ${burst} for the buckets)`

  let bottom = ROWS_TOP
  const row = (name: string, notes: string[], { svg, height }: Drawing): string => {
    const top = bottom
    bottom += Math.max(height, LEAST_ROW_HEIGHT, 22 + 17 * notes.length) + 2 * ROW_PADDING
    return [
      `<path d="M${MARGIN} ${top}H${WIDTH - MARGIN}" stroke="#dde2e8"/>`,
      `<text x="${MARGIN}" y="${top + 26}" font-size="15" font-weight="600">${name}</text>`,
      ...notes.map((note, index) => `<text x="${MARGIN}" y="${top + 45 + 17 * index}" fill="#515c69">${note}</text>`),
      `<svg x="${TIMELINE_LEFT}" y="${top + ROW_PADDING}" width="${WIDTH - MARGIN - TIMELINE_LEFT}" height="${height}" overflow="visible"><title>${name}</title>${svg}</svg>`,
    ].join('\n')
  }
  const rows = [
    row('traffic', [`${simulation.arrivals.length} requests, one block each`], traffic),
    ...runs.map((run) =>
      row(
        run.policy.algorithm,
        [
          totalsText(run),
          `most let through in any ${window}: ${run.peak}`,
          ...(run.edges.length > 0 ? [EDGES_LEGEND] : []),
        ],
        run,
      ),
    ),
  ]
  const legend = OUTCOMES.map(
    (outcome, index) =>
      `<g transform="translate(${MARGIN + LEGEND_LEFTS[index]} 52)">${drawSwatch(outcome)}<text x="18" y="11">${LEGEND[outcome]}</text></g>`,
  )
  const height = bottom + ROW_PADDING

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" color="#18212b" fill="#18212b">
<title>${title}</title>
<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="10" fill="#fff" stroke="#dde2e8"/>
<text x="${MARGIN}" y="36" font-size="17" font-weight="600">${title}</text>
${[...legend, ...rows].join('\n')}
</svg>
`
}
