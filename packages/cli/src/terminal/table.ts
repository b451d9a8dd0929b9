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
  return [...tableLines(() => lines, textColumns)].join('\n')
}

/** `aligned`, a line at a time. It goes through `rows` twice, and keeps none of them. */
export function* tableLines(rows: () => Iterable<readonly string[]>, textColumns = 1): Generator<string> {
  const widths: number[] = []
  for (const cells of rows()) {
    for (const [column, { length }] of cells.entries()) {
      widths[column] = Math.min(WIDEST_COLUMN, Math.max(widths[column] ?? 0, length))
    }
  }
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column])
  for (const cells of rows()) yield cells.map(pad).join('  ').trimEnd()
}

/** A cell such as `12 (0.4%)`. */
export function countAndShare(part: number, whole: number): string {
  return part === 0 ? '0' : `${figure(part)} (${share(part, whole)})`
}
