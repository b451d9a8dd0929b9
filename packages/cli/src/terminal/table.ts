import { figure, share } from '../report/figures.js'
import { shown } from './escape.js'

/** A longer cell pushes its own row out, and leaves the others as they are. */
const WIDEST_COLUMN = 48

/** The first column is text, and is aligned left. The others are figures, and are aligned right. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return aligned([headings, ...rows].map((cells) => cells.map(shown)))
}

/** A table of cells that are printable already. The first `textColumns` are aligned left. */
export function aligned(lines: readonly (readonly string[])[], textColumns = 1): string {
  const widths = lines[0].map((_, column) =>
    Math.min(WIDEST_COLUMN, Math.max(...lines.map((cells) => cells[column].length))),
  )
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column])
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n')
}

/** A cell such as `12 (0.4%)`. */
export function countAndShare(part: number, whole: number): string {
  return part === 0 ? '0' : `${figure(part)} (${share(part, whole)})`
}
