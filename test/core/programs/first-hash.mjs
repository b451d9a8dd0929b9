// Prints the hash that the first store of a process gives to a fixed key.
import { createLimiter } from '@spillway/core'
import { KeyHash } from '../../../packages/core/dist/stores/memory/key-hash.js'

const { update } = KeyHash.prototype
KeyHash.prototype.update = function (key) {
  update.call(this, key)
  console.log(this.high, this.low)
}
createLimiter().consumeSync('key')
