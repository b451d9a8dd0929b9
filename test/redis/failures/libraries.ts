import { inMatrix } from '../../tiers.ts'
import { clients, nodeRedis6 } from '../clients.ts'

/** One version of each library, or outside the matrix one library, for behaviour that does not depend on how a client connects or reports errors. */
export const libraries = [clients[0], ...inMatrix(nodeRedis6)]
