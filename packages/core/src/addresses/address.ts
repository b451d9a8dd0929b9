import ipaddr, { IPv4, IPv6 } from 'ipaddr.js'
import { invalidArgument } from '../errors.js'
import { wholeNumber } from '../options/checks.js'

export type Address = IPv4 | IPv6

export const ADDRESS_KEY_PREFIX = 'ip:'
/** What clients without an address share. */
export const NO_ADDRESS_KEY: string = `${ADDRESS_KEY_PREFIX}unknown`
const BYTE = /25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d/.source
const IPV4 = new RegExp(`^(?:(?:${BYTE})\\.){3}(?:${BYTE})$`)
const GROUP = /^[\da-f]{1,4}$/i
const MAPPED_PREFIX = '::ffff:'
/** Room for any address with brackets, a zone and a port. A client may write the text, so longer text is never parsed. */
const LONGEST_ADDRESS = 128
/** Where a translator puts an IPv4 client in the last 32 bits: NAT64 (RFC 6052) and SIIT (RFC 2765). */
const TRANSLATED = ['64:ff9b::/96', '::ffff:0:0:0/96'].map((range) => IPv6.parseCIDR(range))
/** A site's own NAT64 (RFC 8215). Each address is one IPv4 client, but the site chooses which bits name it. */
const LOCALLY_TRANSLATED = IPv6.parseCIDR('64:ff9b:1::/48')
const IPV4_COMPATIBLE = IPv6.parseCIDR('::/96')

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
  if (unmapped.length <= LONGEST_ADDRESS && IPV4.test(unmapped)) return ADDRESS_KEY_PREFIX + unmapped

  const parsed = parseAddress(text)
  const address = parsed && untranslated(parsed)
  if (!(address instanceof IPv6)) return address && ADDRESS_KEY_PREFIX + address.toString()
  const bits = address.match(LOCALLY_TRANSLATED) ? 128 : ipv6Subnet
  const mask = IPv6.subnetMaskFromPrefixLength(bits).parts
  const network = new IPv6(address.parts.map((part, index) => part & mask[index]))
  return `${ADDRESS_KEY_PREFIX}${network.toRFC5952String()}/${bits}`
}

/** Takes an address as sockets and proxies report it: with a port, brackets or a zone, or IPv4 written as IPv6. */
export function parseAddress(text: unknown): Address | undefined {
  const trimmed = typeof text === 'string' ? text.trim() : ''
  if (trimmed.length > LONGEST_ADDRESS) return undefined
  // The whole text comes first: in `2001:db8::1:443` nothing says that 443 is a port.
  return parseHost(trimmed) ?? parseHost(trimmed.replace(/:\d{1,5}$/, ''))
}

/** The IPv4 client that a translator's address stands for. Any other address stands for itself. */
export function untranslated(address: Address): Address {
  return address instanceof IPv6 && TRANSLATED.some((range) => address.match(range)) ? last32Bits(address) : address
}

function parseHost(text: string): Address | undefined {
  const host = text.replace(/^\[(.*)\]$/, '$1').replace(/^([^%:]*:[^%]*)%[^%]+$/, '$1')
  // ipaddr.js alone would also take forms such as `1` and `0x7f.1`.
  if (!IPV4.test(host) && !isIPv6(host)) return undefined
  // It would also read `::0.0.0.1`, which is `::1`, as `::ffff:0.0.0.1`.
  const address = ipaddr.process(host.replace(/^::(?=\d+\.)/, '0::'))
  // No IPv4 host starts with 0, which leaves `::` and `::1` to IPv6.
  const compatible = address instanceof IPv6 && address.match(IPV4_COMPATIBLE) && address.parts[6] > 0xff
  return compatible ? last32Bits(address) : address
}

/** Eight groups, or fewer around one `::`. The last two may be written as IPv4. */
function isIPv6(text: string): boolean {
  const tail = text.lastIndexOf(':') + 1
  const halves = (IPV4.test(text.slice(tail)) ? `${text.slice(0, tail)}0:0` : text).split('::')
  const groups = halves.filter(Boolean).join(':').split(':')
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8
  return text === '::' || (fits && groups.every((group) => GROUP.test(group)))
}

function last32Bits(address: IPv6): IPv4 {
  return new IPv4(address.toByteArray().slice(-4))
}
