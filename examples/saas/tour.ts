import type { Settings } from './settings.js'

/** A shell line for each feature. A token that the operator set is never printed. */
export function tour(api: string, internal: string, settings: Settings): string {
  const status = `curl -s -o /dev/null -w '%{http_code} '`
  const json = (body: object): string => `-H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`
  const key = (plan: string): string => `-H 'X-API-Key: ${plan}-demo-key'`
  const guess = json({ username: 'free-account', password: 'wrong' })
  const token = settings.adminTokenIsGenerated ? settings.adminToken : '$ADMIN_TOKEN'
  return `
Burst:    for i in $(seq 12); do ${status} ${key('free')} ${api}/v1/account; done
Quota:    for i in $(seq 52); do ${status} ${key('trial')} ${api}/v1/account; done
Lockout:  for i in $(seq 6); do ${status} ${guess} ${api}/login; done
Settle:   curl ${key('pro')} ${json({ text: 'Water rose. The gate held.' })} ${api}/v1/summaries
Exports:  for i in 1 2 3; do ${status} ${key('pro')} ${api}/v1/export & done; wait
Usage:    curl ${key('pro')} ${api}/v1/usage
Reset:    ${status} -X DELETE -H "Authorization: Bearer ${token}" ${internal}/admin/usage/login/free-account
Metrics:  curl ${internal}/metrics
`
}
