export { checkStore } from './stores/check/check-store.js'
