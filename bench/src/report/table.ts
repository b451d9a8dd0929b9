export function table(heading: readonly string[], lines: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`
  return [line(heading), `|${'---|'.repeat(heading.length)}`, ...lines.map(line)].join('\n')
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}

/** A table's lines, by their first cell. A line whose first cell is empty belongs with the one before it. */
export function groupsOf(text: string): Map<string, string[][]> {
  const groups = new Map<string, string[][]>()
  let group: string[][] = []
  for (const line of text
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .slice(2)) {
    const cells = line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim())
    if (cells[0] !== '') {
      group = []
      groups.set(cells[0], group)
    }
    group.push(cells)
  }
  return groups
}
