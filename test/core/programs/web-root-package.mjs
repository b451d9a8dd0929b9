export { Hono } from 'hono'
export * as core from '../../../dist/core/index.js'
export * as forFetch from '../../../dist/fetch/index.js'
export * as forHono from '../../../dist/hono/index.js'
