import { rateLimit } from '@spillway/fetch'
import { key, twice } from '../../limits.js'

export const GET = rateLimit({ ...twice, key })(() => new Response(process.env.NEXT_RUNTIME))
