/** An observer that keeps what it hears. */
export function recorder() {
  const events = []
  const outages = []
  const observer = {
    decision: (event) => events.push(event),
    storeDown: (event) => outages.push({ type: 'down', ...event }),
    storeUp: (event) => outages.push({ type: 'up', ...event }),
  }
  return { observer, events, outages, wouldDeny: () => events.map(({ decision }) => decision.wouldDeny) }
}
