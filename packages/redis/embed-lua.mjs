// Joins lua/ into one script and writes it to src/ as a string, so that a bundled app needs no file beside it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

const folder = new URL('lua/', import.meta.url)

// Redis has no modules. This `require` runs a file the first time a call needs it, so unused algorithms cost nothing.
const LOADER = `local files, loaded = {}, {}
local function require(name)
  if not loaded[name] then loaded[name] = files[name]() end
  return loaded[name]
end`

/**
 * @param {string} file
 * @returns {string}
 */
function asModule(file) {
  const code = readFileSync(new URL(file, folder), 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('--'))
  return `files['${file.replace(/\.lua$/, '')}'] = function()\n${code.join('\n')}\nend`
}

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.lua'))
  .map((file) => file.replaceAll('\\', '/'))
const script = [LOADER, ...files.sort().map(asModule), "return require('main')"].join('\n')

writeFileSync(
  new URL('src/script.generated.ts', import.meta.url),
  `// Made from lua/ by embed-lua.mjs.\nexport const SCRIPT: string = ${JSON.stringify(script)}\n`,
)
