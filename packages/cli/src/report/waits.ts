import type { ReplayResult } from '../replay/result.js'
import { counted, figure, share, timeSpan } from './figures.js'

/** Such as "delays 2 of 8 clients (25%). A delayed request waits 1 second on average, and 3 seconds at most." */
export function waits({ clientsDelayed, meanDelayMs, longestDelayMs }: ReplayResult, clients: number): string {
  return (
    `delays ${figure(clientsDelayed)} of ${counted(clients, 'client')} (${share(clientsDelayed, clients)}). ` +
    `A delayed request waits ${timeSpan(meanDelayMs)} on average, and ${timeSpan(longestDelayMs)} at most.`
  )
}
