import { clients } from '../clients.ts'

/** One version of each library, for behaviour that does not depend on how a client connects or reports errors. */
export const libraries = clients.filter(({ name }) => name.endsWith(' 6'))
