import { figure, share } from '../report/figures.js'
import { shown } from './escape.js'

/** A longer cell pushes its own row out, and leaves the others as they are. */
const WIDEST_COLUMN = 48

/** The first column is text, and is aligned left. The others are figures, and are aligned right. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [headings, ...rows].map((cells) => cells.map(shown))
  const widths = headings.map((_, column) =>
    Math.min(WIDEST_COLUMN, Math.max(...lines.map((cells) => cells[column].length))),
  )
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column])
  return lines.map((cells) => cells.map(pad).join('  ')).join('\n')
}

/** A cell such as `12 (0.4%)`. */
export function countAndShare(part: number, whole: number): string {
  return part === 0 ? '0' : `${figure(part)} (${share(part, whole)})`
}
