import { addressKey } from '@spillway/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectThrown } from './thrown.ts'

test.each([
  '203.0.113.7',
  '203.0.113.7:5000',
  '::ffff:203.0.113.7',
  '::FFFF:203.0.113.7',
  '::ffff:cb00:7107',
  '0:0:0:0:0:ffff:cb00:7107',
  '[::ffff:203.0.113.7]:443',
  '::ffff:203.0.113.7:50123',
  '::ffff:203.0.113.7:80',
  '::ffff:cb00:7107:50123',
  '::203.0.113.7',
  '::cb00:7107',
  '0:0:0:0:0:0:203.0.113.7',
  '64:ff9b::203.0.113.7',
  '64:FF9B::CB00:7107',
  '[64:ff9b::203.0.113.7]:443',
  '64:ff9b::203.0.113.7:443',
  '::ffff:0:203.0.113.7',
])('%s is the IPv4 address it spells', (address) => {
  expect(addressKey(address)).toBe('ip:203.0.113.7')
})

test.each([
  '2001:db8:1:100::',
  '2001:db8:1:100::1',
  '2001:DB8:1:1FF:FFFF:FFFF:FFFF:FFFF',
  '2001:0db8:0001:0142:0000:0000:0000:0001',
  '2001:db8:1:100::192.0.2.1',
  '2001:db8:1:100:0:ffff:192.0.2.1',
  '2001:db8:1:100::1%eth0',
  '[2001:db8:1:100::1]',
  '[2001:db8:1:100::1]:5000',
  '[2001:db8:1:100::1%eth0]:5000',
  '2001:db8:1:100:3:4:5:6:50123',
  '2001:db8:1:100:3:4:5:6:443',
  '2001:db8:1:100::1:50123',
  '2001:db8:1:100:::50123',
])('%s counts as its /56', (address) => {
  expect(addressKey(address)).toBe('ip:2001:db8:1:100::/56')
})

test.each([
  ['192.0.2.1', '192.0.2.2'],
  ['::ffff:192.0.2.1', '::ffff:192.0.2.2'],
  ['2001:db8:1:ff::1', '2001:db8:1:100::1'],
  ['2001:db8:1:1ff::1', '2001:db8:1:200::1'],
  ['::1', '0.0.0.1'],
  ['::', '0.0.0.0'],
  ['64:ff9b::1:192.0.2.1', '192.0.2.1'],
  ['64:ff9b:1::192.0.2.1', '64:ff9b:1::192.0.2.2'],
  ['64:ff9b:1:0:c0:2:100:0', '64:ff9b:1:0:c0:2:200:0'],
])('%s and %s are different clients', (first, second) => {
  expect(addressKey(first)).not.toBe(addressKey(second))
})

test.each([
  [32, 'ip:2001:db8::/32'],
  [48, 'ip:2001:db8:1::/48'],
  [61, 'ip:2001:db8:1:1f8::/61'],
  [64, 'ip:2001:db8:1:1ff::/64'],
])('a subnet of %i keeps that many bits of IPv6, and all of IPv4', (subnet, key) => {
  expect(addressKey('2001:db8:1:1ff:a:b:c:d', subnet)).toBe(key)
  expect(addressKey('::ffff:192.0.2.1', subnet)).toBe('ip:192.0.2.1')
})

test('a subnet of 128 tells single addresses apart, however they are spelt', () => {
  expect(addressKey('2001:db8::1', 128)).toBe(addressKey('2001:DB8:0:0:0:0:0:0001', 128))
  expect(addressKey('2001:db8::1', 128)).not.toBe(addressKey('2001:db8::2', 128))
})

test('::0.0.0.1 is the loopback address', () => {
  expect(addressKey('::0.0.0.1', 128)).toBe('ip:::1/128')
})

test('a last group that could be a port is part of the address', () => {
  expect(addressKey('2001:db8::1:443', 128)).toBe('ip:2001:db8::1:443/128')
})

test.each([
  ['colons', ':'.repeat(16_000)],
  ['a zone', `fe80::1%${'a'.repeat(16_000)}`],
  ['brackets', `[${']:'.repeat(8000)}`],
])('16,000 characters of %s are refused before any pattern reads them', (_, text) => {
  const exec = vi.spyOn(RegExp.prototype, 'exec')
  onTestFinished(() => exec.mockRestore())
  addressKey('[2001:db8::1]')
  expect(exec).toHaveBeenCalledWith('[2001:db8::1]')

  expect(() => addressKey(text)).toThrow(/give an IPv4 or IPv6 address/)
  expect(exec.mock.calls.filter(([input]) => input.length > 1000)).toHaveLength(0)
})

test.each([
  '',
  'unknown',
  'example.com:80',
  '192.0.2',
  '192.0.2.256',
  '192.0.2.1:port',
  '192.0.2.0/24',
  '192.0.2.1, 192.0.2.2',
  '2001:db8::1::2',
  '[2001:db8::1',
  '192.0.2.1:80:80',
  '2001:db8:1:2:3:4:5:6:501234',
  undefined,
  42,
])('%o is refused', (address) => {
  expectThrown(() => addressKey(address), 'SPILLWAY_INVALID_ARGUMENT', [String(address)])
})

test.each([-1, 129, 56.5, '56', NaN])('a subnet of %o is refused', (subnet) => {
  expect(() => addressKey('2001:db8::1', subnet)).toThrow(/ipv6Subnet/)
})
