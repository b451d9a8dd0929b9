// What a custom store writes. docs/formats.md describes it.
import { platform } from '../../platform.js'
import { FORMAT, storedRow } from '../rows/row.js'
import type { ChangedRow, StoredRow } from '../rows/row-database.js'

const LONGEST_KEY = 255
/** It is no JSON, which some clients would parse unasked. */
const HEAD = /^v(\d+);(?:(\d+);(\d+);([\w-]*);)?/

export interface TextRow extends StoredRow {
  readonly text: string
  /** The time of its latest write. */
  readonly time: number
  /** The store whose own clock gave that time. Empty if it came from another's. */
  readonly writer: string
}

export function backendKey(rowKey: string): string {
  return rowKey.length <= LONGEST_KEY ? rowKey : `#${platform.sha256(rowKey, 'utf8')}`
}

export function textRow(changed: ChangedRow, writer: string): TextRow {
  const { revision, time, records } = changed
  return { ...storedRow(changed), time, writer, text: `v${FORMAT};${revision};${time};${writer};${records}` }
}

/** Text of another kind gives a row whose records cannot be read, so it is left as it is. */
export function rowOfText(key: string, text: string): TextRow {
  const [head = '', format = FORMAT, revision, time = 0, writer = ''] = HEAD.exec(text) ?? []
  const records = revision === undefined ? '' : text.slice(head.length)
  const numbers = { format: Number(format), revision: Number(revision ?? 0), time: Number(time) }
  return { key, ...numbers, writer, records, bytes: records.length, text }
}
