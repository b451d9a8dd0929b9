// What @spillway/client needs from the core. Like internal.ts, it is not covered by the compatibility promise.

export { INLINE_POLICY_OPTIONS } from './limiter/limiter-options.js'
export { Observers } from './limiter/observers.js'
export { checkTenant } from './limiter/waiting/run.js'
export { optionalCallback, printableName, refuse, wholeNumber } from './options/checks.js'
export { Circuit } from './overload/circuit.js'
export { FairQueue } from './overload/fair-queue.js'
export { platform } from './platform.js'
export { Pulse } from './pulse.js'
export { checkSignal, onShutdown } from './shutdown.js'
export { perProcessStore } from './stores/memory/not-shared.js'
export { after } from './timer.js'
