// Joins lua/ into one script and writes it to src/ as a string, so that a bundled app needs no file beside it.
// There is one script for all plans: with several, a batch whose script Redis lacked would be overtaken by later ones.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

const folder = new URL('lua/', import.meta.url)

/** What every batch needs. These open the script in this order, so their locals are in scope in all the other files. */
const COMMON = ['clock', 'records', 'usage', 'reply', 'consume']

/**
 * The file without comments and indents. Each `local NAME = literal` is written out where it is used, since Redis would
 * allocate it for each batch.
 *
 * @param {string} name
 * @returns {string}
 */
function codeOf(name) {
  let code = readFileSync(new URL(`${name}.lua`, folder), 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('--'))
    .join('\n')
  for (const [line, constant, literal] of code.matchAll(/^local ([A-Z_]+) = ('[^']*'|[-\d ^]+)\n/gm)) {
    code = code.replace(line, '').replace(new RegExp(`(?<!['\\w])${constant}\\b`, 'g'), () => `(${literal})`)
  }
  return code
}

const modules = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.lua'))
  .map((file) => file.replaceAll('\\', '/').replace(/\.lua$/, ''))
  .filter((name) => name !== 'main' && !COMMON.includes(name))
  .sort()

// Redis has no modules. Each other file is a branch of one function, so that it costs nothing until a call requires it.
const script = `local require
${COMMON.map(codeOf).join('\n')}
local loaded = {}
local function run(name)
${modules.map((name) => `if name == '${name}' then\n${codeOf(name)}\nend`).join('\n')}
end
function require(name)
  local module = loaded[name] or run(name)
  loaded[name] = module
  return module
end
${codeOf('main')}`

writeFileSync(
  new URL('src/script.generated.ts', import.meta.url),
  `// Made from lua/ by embed-lua.mjs.\nexport const SCRIPT: string = ${JSON.stringify(script)}\n`,
)
