import { type Format, LineMistake, type LineParser, type Wanted } from './format.js'
import { cluesFrom, Header, whatIsMissing } from './named-fields.js'
import { TimeParser } from './times.js'

const W3C: Format = { name: 'a W3C log' }
const DIRECTIVE = /^#(Fields|Date|Software|Version|Remark|Start-Date|End-Date):\s*(.*)/i
/** IIS Advanced Logging puts values in quotes. */
const VALUE = /"[^"]*"|\S+/g

/** W3C extended logs: CloudFront and IIS. Each `#Fields` line holds until the next. */
export function w3cParser(wanted: Wanted): LineParser {
  const times = new TimeParser()
  let header: Header | undefined
  /** IIS 4 has no date column. */
  let date: string | undefined
  return (line) => {
    const directive = DIRECTIVE.exec(line)
    if (directive) {
      const name = directive[1].toLowerCase()
      if (name === 'date') date = directive[2].split(' ')[0]
      if (name === 'fields') {
        header = new Header(directive[2].trim().split(/\s+/), wanted)
        const missing = whatIsMissing(header.roles, wanted, 'field', header.names)
        if (missing) throw new LineMistake(`#Fields ${missing}`)
      }
      return 'ignored'
    }
    if (!header) return undefined
    const row = line.includes('\t') ? line.split('\t') : (line.match(VALUE) ?? [])
    const fields = header.fieldsOf(line.includes('"') ? row.map((value) => value.replace(/^"(.*)"$/, '$1')) : row)
    fields.date ??= { meaning: { role: 'date', rank: 0, name: 'date' }, value: date }
    return cluesFrom(fields, W3C, times, 1)
  }
}
