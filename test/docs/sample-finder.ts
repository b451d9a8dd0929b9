import { join } from 'node:path'
import { samplesOf, writeFolder } from './samples.js'

/** Returns a function that imports the page's one sample that includes `text`. Each test file needs its own `folder`. */
export function sampleFinder(page: string, folder: string, edit = (code: string) => code) {
  const samples = samplesOf(page).map(({ name, code }) => ({ name, code: edit(code) }))
  const path = writeFolder(folder, samples)
  return (text: string) => {
    const found = samples.filter(({ code }) => code.includes(text))
    if (found.length !== 1) throw new Error(`${found.length} samples of ${page} include ${text}`)
    return import(join(path, found[0].name))
  }
}
