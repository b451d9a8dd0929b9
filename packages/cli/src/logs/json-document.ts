import { JSONParser } from '@streamparser/json'
import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { LONGEST_LINE } from './bounds.js'
import { quoted } from './text.js'

const HEAD_LENGTH = 2000
const ARRAY = /^\[\s*(?:\{\s*"|"|\]\s*$)/
/** The object around the records of an export, as CloudWatch's and Azure's tools write it. */
const ENVELOPE = /^\{(?![^{]*"(?:level|msg|message)"\s*:)[^{]*?"(events|logEvents|records|entries|logs)"\s*:\s*\[\s*\{/i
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
  const list = ENVELOPE.exec(head)?.[1]
  if (list !== undefined) return `$.${list}.*`
  return INDENTED_OBJECT.test(head) ? '$' : undefined
}

/** Its result takes each piece of the text, and then undefined. */
function converter(name: string, path: string): (text: string | undefined) => string {
  const parser = new JSONParser({ paths: [path], keepStack: false, separator: '' })
  let lines = ''
  let records = 0
  let unfinished = 0
  parser.onValue = ({ value }) => {
    lines += `${typeof value === 'string' ? value.replace(/[\r\n]+/g, ' ') : JSON.stringify(value)}\n`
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
