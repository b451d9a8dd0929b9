import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { StringDecoder } from 'node:string_decoder'
import { createGunzip } from 'node:zlib'
import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { LONGEST_LINE } from './bounds.js'
import { asLines } from './json-document.js'

type Bytes = AsyncIterable<Buffer>

const GZIP = 0x1f8b
/** What Windows PowerShell's `>` and Excel's "Unicode text" start with. */
const UTF16_MARK = 0xfffe
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder. Name the files in it',
  EACCES: 'you have no permission to read it',
  Z_BUF_ERROR: 'the gzip data ends too early',
  Z_DATA_ERROR: 'the gzip data is damaged',
}

export function nameOf(file: string): string {
  return file === '-' ? 'standard input' : file
}

export function cannotRead(file: string, error: unknown): unknown {
  const { code, errno, message } = error as NodeJS.ErrnoException
  return code && errno ? new Mistake(`Cannot read ${nameOf(file)}: ${CAUSES[code] ?? message}.`) : error
}

/** The lines of a file or of `-`, in batches, without their line ends. `onBytes` gets the size of each read. */
export async function* linesOf(file: string, onBytes: (count: number) => void): AsyncGenerator<string[]> {
  let rest = ''
  let count = 0
  try {
    for await (const text of asLines(nameOf(file), textOf(file, onBytes))) {
      const all = rest + text
      // A carriage return at the end may be half of a line end.
      const whole = all.endsWith('\r') ? all.slice(0, -1) : all
      const lines = whole.includes('\r') ? whole.split(/\r\n?|\n/) : whole.split('\n')
      // A chunk is far shorter than the bound, so only the line that began in earlier chunks can pass it.
      if (lines[0].length > LONGEST_LINE) {
        throw new Mistake(
          `${nameOf(file)}, line ${count + 1}: a line can have at most ${figure(LONGEST_LINE)} characters. A log has one request on each line.`,
        )
      }
      rest = lines.pop() + all.slice(whole.length)
      count += lines.length
      yield lines
    }
  } catch (error) {
    throw cannotRead(file, error)
  }
  if (rest !== '') yield [rest.replace(/\r$/, '')]
}

async function* textOf(file: string, onBytes: (count: number) => void): AsyncGenerator<string> {
  const raw = await peek(counted(file === '-' ? process.stdin : createReadStream(file), onBytes))
  // An error in the pipeline also reaches whoever reads its last stream.
  const { start, bytes } =
    raw.start === GZIP ? await peek(pipeline(raw.bytes, createGunzip({ chunkSize: 65_536 }), () => {})) : raw
  const decoder = new StringDecoder(start === UTF16_MARK ? 'utf16le' : 'utf8')
  for await (const chunk of bytes) yield decoder.write(chunk)
  yield decoder.end()
}

async function* counted(bytes: Bytes, onBytes: (count: number) => void): Bytes {
  for await (const chunk of bytes) {
    onBytes(chunk.length)
    yield chunk
  }
}

/** The first two bytes as a number, and then all the bytes, those two included. */
async function peek(source: Bytes): Promise<{ start: number; bytes: Bytes }> {
  const chunks = source[Symbol.asyncIterator]()
  let head = Buffer.alloc(0)
  while (head.length < 2) {
    const next = await chunks.next()
    if (next.done) break
    head = Buffer.concat([head, next.value])
  }
  async function* bytes(): Bytes {
    try {
      yield head
      yield* { [Symbol.asyncIterator]: () => chunks }
    } finally {
      await chunks.return?.()
    }
  }
  return { start: head.length < 2 ? 0 : head.readUInt16BE(), bytes: bytes() }
}
