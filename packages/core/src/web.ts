// What the adapters for Request and Response share. It is an entry of its own so that the other adapters do not load it.
// Like `internal`, it is not covered by the compatibility promise.

export { routeName } from './http/route-name.js'
export { copyOf } from './web/copy.js'
export { Draft, statusOfError } from './web/draft.js'
export { ABANDONED_STATUS, drafts } from './web/framework.js'
