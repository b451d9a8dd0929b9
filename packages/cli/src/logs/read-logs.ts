import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { Mistake } from '../mistake.js'
import { FileReader } from './file-reader.js'
import { Filter } from './filter.js'
import type { Wanted } from './format.js'
import { cannotRead, linesOf, nameOf } from './lines.js'
import { LogBuilder } from './log-builder.js'
import { keyNameOf, type ReadOptions, type RequestLog } from './request-log.js'

/** Reads access logs of any known format, plain or gzipped. `-` is standard input. The result has at least one request. */
export async function readLogs(files: readonly string[], options: ReadOptions): Promise<RequestLog> {
  const log = new LogBuilder(wantedBy(options), new Filter(options), options.hops)
  const totalBytes = await sizeOf(files)
  let bytesRead = 0
  const onBytes = (count: number): void => {
    bytesRead += count
    options.onProgress?.(bytesRead, totalBytes)
  }
  for (const file of files) await new FileReader(file, log).read(linesOf(file, onBytes))
  return log.build()
}

function wantedBy(options: ReadOptions): Wanted {
  const key = keyNameOf(options)
  const time = options.time?.trim()
  if (key === '' || time === '')
    throw new Mistake(`--${key === '' ? 'key' : 'time'} needs the name of a field or a column.`)
  return { key: /^(?:address|user|forwarded)$/i.test(key) ? key.toLowerCase() : key, time }
}

/** Undefined if any file is a pipe. Also finds a wrong name before minutes go into the files ahead of it. */
async function sizeOf(files: readonly string[]): Promise<number | undefined> {
  if (files.length === 0) throw new Mistake('Name a log file, or - for standard input.')
  const seen = new Set<string>()
  let total = 0
  for (const file of files) {
    const path = file === '-' ? file : resolve(file)
    if (seen.has(path)) throw new Mistake(`${nameOf(file)} is named twice, which would count its requests twice.`)
    seen.add(path)
    const stats = file === '-' ? undefined : await stat(file).catch((error) => Promise.reject(cannotRead(file, error)))
    total += stats?.isFile() ? stats.size : Number.NaN
  }
  return Number.isNaN(total) ? undefined : total
}
