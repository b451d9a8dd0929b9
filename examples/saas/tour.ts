import type { Settings } from './settings.js'

/** A shell line for each feature. A token that the operator set is never printed. */
export function tour(api: string, internal: string, settings: Settings): string {
  const status = `curl -s -o /dev/null -w '%{http_code} '`
  const json = (body: object): string => `-H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`
  const key = (plan: string): string => `-H 'X-API-Key: ${plan}-demo-key'`
  const guess = json({ username: 'owner', password: 'wrong' })
  const summary = `${json({ text: 'Water rose. The gate held.' })} ${api}/v1/summaries`
  const token = settings.adminTokenIsGenerated ? settings.adminToken : '$ADMIN_TOKEN'
  const admin = `${status} -H "Authorization: Bearer ${token}" ${internal}/admin`
  return `
Burst:    for i in $(seq 12); do ${status} ${key('free')} ${api}/v1/account; done
Quota:    for i in $(seq 52); do ${status} ${key('trial')} ${api}/v1/account; done
Settle:   curl -i ${key('pro')} ${summary}
Exports:  for i in 1 2 3; do ${status} ${key('pro')} ${api}/v1/export & done; wait
Block:    ${admin}/orgs/pro-org/block -X PUT; curl ${key('pro')} ${api}/v1/account
Unblock:  ${admin}/orgs/pro-org/block -X DELETE
Grant:    ${admin}/orgs/pro-org/grants ${json({ tokens: 1000 })}
Usage:    curl ${key('pro')} ${api}/v1/usage
Lockout:  for i in $(seq 6); do ${status} ${guess} ${api}/login; done
Forgive:  ${admin}/lockouts/127.0.0.1/owner -X DELETE
Metrics:  curl ${internal}/metrics
`
}
