import { invalidOption } from '../errors.js'
import { type Address, parseAddress, untranslated } from './address.js'

/** The bits that come before an IPv4 address when it is mapped into IPv6. */
const MAPPED_BITS = 96

/** Turns addresses and CIDR ranges into a test of whether an address is among them. */
export function compileAllowList(entries: readonly string[] = []): (address: unknown) => boolean {
  if (!Array.isArray(entries)) {
    throw invalidOption('allowList', entries, 'give a list such as [\'10.0.0.0/8\'], or use "skip" for a function')
  }
  if (entries.length === 0) return () => false
  const ranges = Array.from(entries, parseRange)
  const isListed = (address: Address): boolean =>
    ranges.some(([network, bits]) => address.kind() === network.kind() && address.match(network, bits))
  return (text) => {
    const address = parseAddress(text)
    if (address === undefined) return false
    // Entries stay as they are written, or `64:ff9b::/96` would exempt all of IPv4.
    const client = untranslated(address)
    return isListed(address) || (client !== address && isListed(client))
  }
}

function parseRange(entry: unknown, index: number): [network: Address, bits: number] {
  const [, host, prefix] = (typeof entry === 'string' && /^([^/]+)(?:\/\s*(\d+)\s*)?$/.exec(entry)) || []
  const network = parseAddress(host)
  if (network !== undefined) {
    const size = network.toByteArray().length * 8
    const mapped = network.kind() === 'ipv4' && /:.*:/.test(host)
    const bits = prefix === undefined ? size : Number(prefix) - (mapped ? MAPPED_BITS : 0)
    if (bits >= 0 && bits <= size) return [network, bits]
  }
  throw invalidOption(`allowList[${index}]`, entry, "give an address or a CIDR range, such as '10.0.0.0/8'")
}
