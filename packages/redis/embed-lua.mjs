// Writes the scripts in lua/ to src/ as strings, so that a bundled app needs no file beside it. The code stays as it is.
// There is one script for all plans: with several, a batch whose script Redis lacked would be overtaken by later ones.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

const folder = new URL('lua/', import.meta.url)
const codeOf = (file) => readFileSync(new URL(file, folder), 'utf8').replace(/^\s*(?:--.*)?\r?\n|^ +/gm, '')

const modules = readdirSync(new URL('modules/', folder), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.lua'))
  .map((file) => file.replaceAll('\\', '/').slice(0, -'.lua'.length))
  .sort()

// Redis has no modules. Each is a branch of one function, so that it costs nothing until a call requires it.
const main = `local loaded = {}
local function require(name)
loaded[name] = loaded[name] or (function()
${modules.map((name) => `if name == '${name}' then\n${codeOf(`modules/${name}.lua`)}end`).join('\n')}
error('there is no module ' .. name)
end)()
return loaded[name]
end
${codeOf('main.lua')}`

function write(file, scripts) {
  const lines = Object.entries(scripts).map(
    ([name, code]) => `export const ${name}: string = ${JSON.stringify(code)}\n`,
  )
  writeFileSync(new URL(file, import.meta.url), `// Made from lua/ by embed-lua.mjs.\n${lines.join('')}`)
}

write('src/script.generated.ts', { SCRIPT: main, SURVEY_SCRIPT: codeOf('survey.lua') })
write('src/admin/script.generated.ts', { ADMIN_SCRIPT: codeOf('admin.lua') })
