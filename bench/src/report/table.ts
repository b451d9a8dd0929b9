export function table(heading: readonly string[], lines: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`
  return [line(heading), `|${'---|'.repeat(heading.length)}`, ...lines.map(line)].join('\n')
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}
