export * as core from '@spillway/core'
export * as forFetch from '@spillway/fetch'
export * as forHono from '@spillway/hono'
export { Hono } from 'hono'
