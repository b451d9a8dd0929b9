// Writes Lua functions out where they are called. It reads the plain style of lua/, not all of Lua:
// - A function that is one `return` of one value can be called anywhere. An argument is evaluated wherever it is used.
// - Any other is called as a whole statement: `f(x)`, `a, b = f(x)`, `local a = f(x)`, or one of these in a one-line `if`.
//   It may not return from inside a loop.
// - `algorithm.method(x)` calls the method of whichever algorithm the variable `algorithm` names.
// - A function sees the variables of the place where it is called.

/**
 * @param {string} definitions Functions, and lines of the form `child = extend(parent)`.
 * @param {string} main
 * @param {string[]} algorithms
 * @returns {string}
 */
export function inlineFunctions(definitions, main, algorithms) {
  const parents = new Map(
    [...definitions.matchAll(/^(\w+) = extend\((\w+)\)$/gm)].map(([, child, parent]) => [child, parent]),
  )
  const functions = new Map(
    [...definitions.matchAll(/^function ([\w.]+)\((.*?)\)\n((?: .*\n)*)end$/gm)].map(([, name, parameters, body]) => {
      const [, value] = /^ +return (.*)\n$/.exec(body) ?? []
      return [name, { parameters: listOf(parameters), body, value: value && listOf(value).length === 1 && value }]
    }),
  )
  let results = 0

  function statements(code) {
    return code
      .split('\n')
      .flatMap((line) => /^ *(if .* then) (.*) end$/.exec(line)?.slice(1).concat('end') ?? line.trim())
  }

  function expandStatement(line) {
    const [, targets, name, list] = /^(?:((?:local )?[\w, ]+) = )?([\w.]+)\((.*)\)$/.exec(line) ?? []
    const isCall = name?.startsWith('algorithm.') || (functions.has(name) && !functions.get(name).value)
    if (!isCall) return expandValues(line)
    // The results go into new variables first, since the function may have its own of the targets' names.
    const temporaries = targets ? listOf(targets).map(() => `result${++results}`) : []
    const code = name.startsWith('algorithm.')
      ? dispatch(name.split('.')[1], list, temporaries)
      : block(name, list, temporaries)
    return targets ? `local ${temporaries}\n${code}\n${targets} = ${temporaries}` : code
  }

  function block(name, list, temporaries) {
    const { parameters, body } = functions.get(name)
    const given = listOf(list)
    if (given.length !== parameters.length) throw new Error(`${name} takes (${parameters}), not (${list})`)
    const renamed = parameters.filter((parameter, index) => parameter !== given[index])
    const values = given.filter((value, index) => value !== parameters[index])
    const lines = statements(body).flatMap((line) => {
      const [isReturn, value] = /^return(?: (.*))?$/.exec(line) ?? []
      if (!isReturn) return line
      return value ? [`${temporaries.join(', ') || 'local _'} = ${value}`, 'break'] : 'break'
    })
    const opening = renamed.length > 0 ? `local ${renamed} = ${expandValues(values.join())}\n` : ''
    const code = opening + lines.map(expandStatement).join('\n')
    return `repeat\n${code.replace(/\nbreak\n*$/, '')}\nuntil true`
  }

  function dispatch(method, list, temporaries) {
    const groups = new Map()
    for (const algorithm of algorithms) {
      const own = algorithm.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())
      const name = [own, parents.get(own), 'default']
        .map((owner) => `${owner}.${method}`)
        .find((each) => functions.has(each))
      if (name === undefined) throw new Error(`${algorithm} has no ${method}`)
      groups.set(name, [...(groups.get(name) ?? []), `algorithm == '${algorithm}'`])
    }
    const branches = [...groups].map(
      ([name, tests]) => `if ${tests.join(' or ')} then\n${block(name, list, temporaries)}\n`,
    )
    return `${branches.join('else')}end`
  }

  function expandValues(code) {
    const call = [...code.matchAll(/(?<![\w.:])([\w.]+)\(/g)].find(
      ([, name]) => functions.has(name) || name.startsWith('algorithm.'),
    )
    if (call === undefined) return code
    const { parameters, value } = functions.get(call[1]) ?? {}
    if (!value) throw new Error(`${call[1]} must be called as a whole statement: ${code}`)
    const start = call.index + call[0].length
    const given = listOf(code.slice(start))
    const filled = value.replace(/(?<![\w.:'])\w+/g, (word) =>
      parameters.includes(word) ? `(${given[parameters.indexOf(word)]})` : word,
    )
    return expandValues(`${code.slice(0, call.index)}(${filled}${code.slice(start + endOfList(code.slice(start)))}`)
  }

  return statements(main).map(expandStatement).join('\n')
}

/** Where a list ends: at the bracket that closes it, or with the text. `onComma` hears of its own commas. */
function endOfList(text, onComma = () => {}) {
  let depth = 0
  for (let index = 0; index < text.length; index++) {
    if ('({['.includes(text[index])) depth++
    else if (')}]'.includes(text[index]) && depth-- === 0) return index
    else if (text[index] === ',' && depth === 0) onComma(index)
  }
  return text.length
}

function listOf(text) {
  const cuts = [-1]
  const end = endOfList(text, (index) => cuts.push(index))
  return cuts.map((cut, index) => text.slice(cut + 1, cuts[index + 1] ?? end).trim()).filter(Boolean)
}
