import { BARE } from '../contenders/names.js'

const WIDTH = 1000
const LINE = 22
const TOP = 44
/** Where a ratio of 1 is drawn, and how far each doubling goes. */
const PAR = 700
const DOUBLING = 42
const WIDEST_RATIO = 48

/** An SVG with a bar for each row's lines in a comparison table: our first figure against the best peer, on a log scale. */
export function chart(rows: readonly (readonly string[])[][]): string {
  const bars = rows.map((lines, index) => {
    const all = lines
      .filter(([, , peer]) => peer !== BARE)
      .map(([, , peer, , ratios]) => ({ peer, text: ratios.split(' ')[0], ratio: Number.parseFloat(ratios) }))
    // We are our own peer only in a row that has no other.
    const others = all.filter(({ peer }) => peer !== 'token-bucket')
    const [{ peer, text, ratio }] = (others.length > 0 ? others : all).sort((a, b) => a.ratio - b.ratio)
    const length = Math.round(Math.log2(Math.min(Math.max(ratio, 1 / 8), WIDEST_RATIO)) * DOUBLING)
    const y = TOP + index * LINE
    return [
      `<text x="12" y="${y + 12}">${lines[0][0].replaceAll('`', '')} <tspan fill="#6b7280">vs ${peer.replaceAll('`', '')}</tspan></text>`,
      `<rect x="${PAR + Math.min(0, length)}" y="${y}" width="${Math.abs(length)}" height="15" fill="${ratio < 1 ? '#c2410c' : '#0369a1'}"/>`,
      `<text x="${PAR + Math.max(0, length) + 6}" y="${y + 12}">${text}</text>`,
    ].join('')
  })
  const height = TOP + rows.length * LINE + 8
  const title = 'Token bucket against the best peer in each row: above 1× is better (log scale)'
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#111827">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
<text x="12" y="24" font-size="14" font-weight="bold">${title}</text>
${bars.join('\n')}
<path d="M${PAR} ${TOP - 6}V${height - 8}" stroke="#111827"/>
</svg>
`
}
