import type { Framework, RequestReader } from '../http/framework.js'
import { CountedCall } from './counted-call.js'
import type { Draft } from './draft.js'

/** A handler must return a response even if its client has left. This is nginx's status for that, and only logs see it. */
export const ABANDONED_STATUS = 499

/** The part of a `Framework` that concerns the response, on a server that shows nothing but Request and Response. */
export const drafts: Omit<
  Framework<unknown, Draft>,
  keyof RequestReader<unknown> | 'isRequest' | 'route' | 'publish'
> = {
  notes: (draft) => draft.notes,
  setHeader: (draft, { lowerCase }, value) => draft.setHeader(lowerCase, value),
  closeConnection(_request, draft) {
    // HTTP/2 forbids the header. A Request does not name its protocol, but only HTTP/1.1 requires Host.
    if (draft.request.headers.has('host')) draft.setHeader('connection', 'close')
  },

  isAnswered: (draft) => draft.finished,
  isOver: (_request, draft) => draft.finished || draft.request.signal.aborted,
  onEnd: (_request, draft, listener) => draft.onEnd(listener),
  awaitDues: (_request, draft) => draft.awaitDues(),
  releaseAtEnd: (_request, draft, reservation) => draft.hold(reservation),
  countWork: (_request, draft, shedder, work, earlier) => new CountedCall(draft, shedder, work, earlier),
  // `Draft.finish` or `Draft.fail` follows every verdict.
  handlerFinished() {},
}
