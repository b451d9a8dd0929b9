import { readFile } from 'node:fs/promises'
import type { Policy } from '@spillway/core'
import { parse } from 'yaml'
import { Mistake } from '../mistake.js'
import type { Candidate } from '../replay/result.js'
import { optionNamed, readValue } from './policy-text.js'
import { checkPolicies } from './rules.js'

const SHAPE = 'Give each candidate a name and a policy, such as "strict: { limit: 100, window: 1m }".'

/** The candidates in a JSON or YAML file, in its order. */
export async function candidatesFromFile(file: string): Promise<Candidate[]> {
  const config = await readConfig(file)
  if (!(config instanceof Map) || config.size === 0) throw new Mistake(`${file} names no candidates. ${SHAPE}`)
  return Array.from(config, ([key, plan]) => {
    const name = String(key).trim()
    const place = `${file}, candidate "${name}"`
    const policies = [plan].flat().map((written) => readPolicy(written, place))
    checkPolicies(policies, (message) => `${place}: ${withPolicyNumbers(message, policies.length)}`)
    return { name, policies }
  })
}

async function readConfig(file: string): Promise<unknown> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file))
    // Text that was copied from a web page has no-break spaces.
    const plain = text.replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n')
    if (/^\s*\/[/*]/m.test(plain)) throw new Error('neither has comments that start with a slash. Start them with #.')
    // JSON is YAML too. The failsafe schema leaves every value as text, where the usual one would read 1.000 as 1.
    return parse(plain, { schema: 'failsafe', merge: true, mapAsMap: true, logLevel: 'error' })
  } catch (error) {
    throw new Mistake(`Cannot read ${file} as JSON or YAML: ${(error as Error).message.trim()}`)
  }
}

function readPolicy(written: unknown, place: string): Policy {
  if (!(written instanceof Map)) throw new Mistake(`${place}: this is no policy. ${SHAPE}`)
  const policy = new Map<string, unknown>()
  for (const [name, value] of written) {
    const option = optionNamed(String(name))
    if (option === undefined) policy.set(String(name), value)
    else if (policy.has(option)) throw new Mistake(`${place}: "${option}" is given twice. Remove one.`)
    else policy.set(option, readValue(option, value, 'file'))
  }
  return Object.fromEntries(policy)
}

function withPolicyNumbers(message: string, policyCount: number): string {
  return message
    .replace(/"policies\[(\d+)\]\.([^"]*)"/, (_, index, option) =>
      policyCount === 1 ? `"${option}"` : `"${option}" of policy ${Number(index) + 1}`,
    )
    .replace(/(?:Option ")?policies\[(\d+)\](?:" cannot be \[Object\])?/g, (_, index) => `policy ${Number(index) + 1}`)
}
