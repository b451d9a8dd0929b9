// Joins lua/ into one script and writes it to src/ as a string, so that a bundled app needs no file beside it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

const folder = new URL('lua/', import.meta.url)

/**
 * @param {string} file
 * @returns {string}
 */
function asBranch(file) {
  const code = readFileSync(new URL(file, folder), 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('--'))
  return `if name == '${file.replace(/\.lua$/, '')}' then\n${code.join('\n')}\nend`
}

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.lua'))
  .map((file) => file.replaceAll('\\', '/'))

// Redis has no modules. Each file is a branch of one function, so that it costs nothing until a call requires it.
const script = `local loaded, require = {}
local function run(name)
${files.sort().map(asBranch).join('\n')}
end
function require(name)
  local module = loaded[name] or run(name)
  loaded[name] = module
  return module
end
return run('main')`

writeFileSync(
  new URL('src/script.generated.ts', import.meta.url),
  `// Made from lua/ by embed-lua.mjs.\nexport const SCRIPT: string = ${JSON.stringify(script)}\n`,
)
