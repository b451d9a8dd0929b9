import { JSONParser } from '@streamparser/json'
import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { LONGEST_LINE } from './bounds.js'
import { isObject } from './records.js'
import { quoted } from './text.js'

const HEAD_LENGTH = 20_000
const ARRAY = /^\[\s*(?:\{\s*"|"|\]\s*$)/
/** What exports call their list of records, at any depth. */
const LIST = /^(?:events|logEvents|records|logRecords|entries|logs|results|hits|data|items|values?)$/i
/** An object with one of these is itself a record, whatever lists it has. */
const OF_A_RECORD = /^@?(?:level|msg|message|time|timestamp)$/i
const INDENTED_OBJECT = /^\{[ \t]*\r?\n\s*"/

/** If the text is a JSON array or indented JSON, gives each record as one line. Any other text passes as it is. */
export async function* asLines(name: string, source: AsyncGenerator<string>): AsyncGenerator<string> {
  try {
    let head = ''
    for (let next = await source.next(); !next.done; next = await source.next()) {
      head += next.value
      if (head.length >= HEAD_LENGTH) break
    }
    const path = pathOfRecords(head.slice(0, HEAD_LENGTH).trimStart())
    const convert = path === undefined ? undefined : converter(name, path)
    yield convert ? convert(head.trimStart()) : head
    for await (const text of source) yield convert ? convert(text) : text
    if (convert) yield convert(undefined)
  } finally {
    await source.return(undefined)
  }
}

function pathOfRecords(head: string): string | undefined {
  if (ARRAY.test(head)) return '$.*'
  return (head.startsWith('{') ? pathOfList(head) : undefined) ?? (INDENTED_OBJECT.test(head) ? '$' : undefined)
}

/** Where the first object has its list of records, if it is an export's envelope. */
function pathOfList(head: string): string | undefined {
  const parser = new JSONParser()
  let path: string | undefined
  let isRecord = false
  parser.onValue = ({ key, stack }) => {
    const keys = [...stack.slice(1).map((level) => level.key), key]
    isRecord ||= OF_A_RECORD.test(String(keys[0]))
    const list = keys.findIndex((name, index) => LIST.test(String(name)) && keys[index + 1] === 0)
    if (list < 0 || keys.length < list + 3) return
    path ??= ['$', ...keys.slice(0, list + 2).map((name) => (/^[a-z_]\w*$/i.test(String(name)) ? name : '*'))].join('.')
  }
  // The parser stops at the first object's end. What is wrong before that is told when the file is read.
  parser.onError = () => {}
  parser.write(head)
  return isRecord ? undefined : path
}

/** A record may be a list: Loki's of a time and a line, or CloudWatch Insights' of fields and values. */
function lineOf(record: unknown): string {
  if (typeof record === 'string') return record.replace(/[\r\n]+/g, ' ')
  if (!Array.isArray(record)) return JSON.stringify(record)
  if (!record.every(isObject)) return JSON.stringify({ timestamp: record[0], message: record[1] })
  return JSON.stringify(
    Object.fromEntries(record.map(({ field, value }) => [typeof field === 'string' ? field : '', value])),
  )
}

/** Its result takes each piece of the text, and then undefined. */
function converter(name: string, path: string): (text: string | undefined) => string {
  const parser = new JSONParser({ paths: [path], keepStack: false, separator: '' })
  let lines = ''
  let records = 0
  let unfinished = 0
  parser.onValue = ({ value }) => {
    lines += `${lineOf(value)}\n`
    records++
  }
  return (text) => {
    lines = ''
    try {
      if (text === undefined) parser.end()
      else parser.write(text)
    } catch (error) {
      if (text === undefined) return '(a JSON document that ends too early)\n'
      throw new Mistake(
        `${name} is not valid JSON after record ${figure(records)}: ${quoted((error as Error).message)}.`,
      )
    }
    unfinished = lines === '' ? unfinished + (text?.length ?? 0) : 0
    if (unfinished <= LONGEST_LINE) return lines
    throw new Mistake(
      `${name}, record ${figure(records + 1)}: a record can have at most ${figure(LONGEST_LINE)} characters.`,
    )
  }
}
