import type { Policy } from '@spillway/core'
import { Option } from 'commander'
import type { Candidate } from '../replay/result.js'
import { flagOf, optionNamed, POLICY_OPTIONS, readValue } from './policy-text.js'
import { checkPolicies, rulesOf } from './rules.js'

/** A flag for each option of a policy. */
export function policyFlags(): Option[] {
  return Object.entries(POLICY_OPTIONS).map(([option, { value, help }]) =>
    new Option(`${flagOf(option)} ${value}`.trim(), help).conflicts('config').helpGroup('The limit to try:'),
  )
}

/** The candidate that the policy flags among `flags` describe. */
export function candidateFromFlags(flags: object): Candidate {
  const policy: Policy = Object.fromEntries(
    Object.entries(flags).flatMap(([name, written]) => {
      const option = optionNamed(name)
      return option === undefined ? [] : [[option, readValue(option, written, 'flags')]]
    }),
  )
  checkPolicies([policy], inTermsOfFlags)
  return { name: rulesOf([policy])[0].name, policies: [policy] }
}

function inTermsOfFlags(message: string): string {
  return message
    .replace(/^Option "policies\[0\]\.(\w+)(?:\[\d+\])?"/, (_, option) => flagOf(option))
    .replace(/"(\w+)"/g, (quoted, name) => (optionNamed(name) ? flagOf(name) : quoted))
    .replace(', or give a number', '')
    .replace(/whole milliseconds \(\d+ or more\), or text/, 'a duration')
    .replace('a valid Date, or ', '')
    .replace("['1m', '5m', '1h']", '1m,5m,1h')
}
