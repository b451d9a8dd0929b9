// Imports one entry point, and reports which metrics libraries that loaded.
import { createRequire } from 'node:module'

await import(process.argv[2])
const files = Object.keys(createRequire(import.meta.url).cache).map((file) => file.replaceAll('\\', '/'))
const isLoaded = (library) => files.some((file) => file.includes(`/node_modules/${library}/`))
console.log(JSON.stringify(['prom-client', '@opentelemetry/api'].filter(isLoaded)))
