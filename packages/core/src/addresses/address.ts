import { isIP, isIPv4 } from 'node:net'
import ipaddr, { type IPv4, IPv6 } from 'ipaddr.js'
import { invalidArgument } from '../errors.js'
import { wholeNumber } from '../options/checks.js'

export type Address = IPv4 | IPv6

export const ADDRESS_KEY_PREFIX = 'ip:'
/** What clients without an address share. */
export const NO_ADDRESS_KEY: string = `${ADDRESS_KEY_PREFIX}unknown`
const MAPPED_PREFIX = '::ffff:'

/**
 * The key that limits an address. Every spelling of one address gives one key, as do all IPv6 addresses of one subnet.
 *
 * @example addressKey('::ffff:203.0.113.7') // 'ip:203.0.113.7'
 */
export function addressKey(address: string, ipv6Subnet?: number): string {
  const key = toAddressKey(address, checkSubnet(ipv6Subnet))
  if (key === undefined) throw invalidArgument('address', address, 'give an IPv4 or IPv6 address')
  return key
}

export function checkSubnet(ipv6Subnet: unknown = 56): number {
  return wholeNumber('ipv6Subnet', ipv6Subnet, 1, 128)
}

/** Undefined if `text` is no address. */
export function toAddressKey(text: unknown, ipv6Subnet: number): string | undefined {
  if (typeof text !== 'string') return undefined
  // Nearly every address is IPv4, bare or as a dual-stack server reports it, and needs no parsing.
  const unmapped = text.startsWith(MAPPED_PREFIX) ? text.slice(MAPPED_PREFIX.length) : text
  if (isIPv4(unmapped)) return ADDRESS_KEY_PREFIX + unmapped

  const address = parseAddress(text)
  if (!(address instanceof IPv6)) return address && ADDRESS_KEY_PREFIX + address.toString()
  const mask = IPv6.subnetMaskFromPrefixLength(ipv6Subnet).parts
  const network = new IPv6(address.parts.map((part, index) => part & mask[index]))
  return `${ADDRESS_KEY_PREFIX}${network.toRFC5952String()}/${ipv6Subnet}`
}

/** Takes an address as sockets and proxies report it: with a port, brackets or a zone, or mapped into IPv6. */
export function parseAddress(text: string | undefined): Address | undefined {
  const host = text
    ?.trim()
    .replace(/^\[(.*)\](?::\d{1,5})?$|^([^:]*):\d{1,5}$/, '$1$2')
    .replace(/^([^%]*:[^%]*)%[^%]+$/, '$1')
  // ipaddr.js alone would also take forms such as `1` and `0x7f.1`.
  return host !== undefined && isIP(host) !== 0 ? ipaddr.process(host) : undefined
}
