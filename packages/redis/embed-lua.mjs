// Joins lua/ into one script and writes it to src/ as a string, so that a bundled app needs no file beside it.
// There is one script for all plans: with several, a batch whose script Redis lacked would be overtaken by later ones.
// admin.lua and survey.lua decide nothing, and are scripts of their own.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { inlineFunctions } from './inline-lua.mjs'

const folder = new URL('lua/', import.meta.url)

/** In the order in which the script tests for them. */
const ALGORITHMS = [
  'token-bucket',
  'fixed-window',
  'leaky-bucket',
  'sliding-window-counter',
  'sliding-window',
  'concurrency',
]

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.lua'))
  .sort()
const modules = files.filter((file) => file.startsWith('modules/'))
const inlined = files.filter((file) => !['main.lua', 'admin.lua', 'survey.lua', ...modules].includes(file))

/**
 * The files without comments. Each `local NAME = literal` is written out where it is used.
 *
 * @param {...string} names
 * @returns {string}
 */
function codeOf(...names) {
  let code = names.map((name) => readFileSync(new URL(name, folder), 'utf8')).join('\n')
  code = code.replaceAll('\r', '').replace(/^ *(?:--.*)?\n/gm, '')
  for (const [line, constant, literal] of code.matchAll(/^local ([A-Z_]+) = ('[^']*'|[-\d ^]+)\n/gm)) {
    code = code.replace(line, '').replace(new RegExp(`(?<!['\\w])${constant}\\b`, 'g'), () => `(${literal})`)
  }
  return code
}

// Redis has no modules. Each is a branch of one function, so that it costs nothing until a call requires it.
const script = `local loaded
local function require(name)
loaded = loaded or {}
loaded[name] = loaded[name] or (function()
${modules.map((file) => `if name == '${file.slice('modules/'.length, -'.lua'.length)}' then\n${codeOf(file)}end`).join('\n')}
end)()
return loaded[name]
end
${inlineFunctions(codeOf(...inlined), codeOf('main.lua'), ALGORITHMS)}`.replace(/^ +/gm, '')

writeFileSync(
  new URL('src/script.generated.ts', import.meta.url),
  `// Made from lua/ by embed-lua.mjs.\nexport const SCRIPT: string = ${JSON.stringify(script)}\n` +
    `export const SURVEY_SCRIPT: string = ${JSON.stringify(codeOf('survey.lua'))}\n`,
)
writeFileSync(
  new URL('src/admin/script.generated.ts', import.meta.url),
  `// Made from lua/admin.lua by embed-lua.mjs.\nexport const ADMIN_SCRIPT: string = ${JSON.stringify(codeOf('admin.lua'))}\n`,
)
