import { checkSubnet, toAddressKey } from '../addresses/address.js'
import { type Awaitable, andThen, isPending } from '../awaitable.js'
import { invalidOption } from '../errors.js'
import { checkOptionNames, optionalCallback, pick } from '../options/checks.js'
import type { Item } from '../overload/fair-queue.js'
import type { LanedRoute } from '../overload/laned-route.js'
import type { Work } from '../overload/load-control.js'
import { SHEDDER_OPTIONS, Shedder, type ShedderOptions } from '../overload/shedder.js'
import { type Framework, rethrow } from './framework.js'
import { RETRY_AFTER } from './header-names.js'
import { type KeyValue, toKey } from './keys.js'
import { UNAVAILABLE } from './problem.js'
import type { Verdict } from './verdict.js'

/** The options of `shed`, in terms of a framework's own request and handler. */
export interface ShedOptions<Request, Handler> extends ShedderOptions {
  /** Higher goes first. It is called only for a request that has to wait. Default 0. */
  priority?: ((request: Request) => Awaitable<number | undefined>) | undefined
  /** Whose work it is. Tenants take turns. It is called only for a request that has to wait. Default: the client's address. */
  tenant?: ((request: Request) => Awaitable<KeyValue>) | undefined
  /** The name of its kind of work. Default: the method and path, with the segments that vary folded together. */
  route?: ((request: Request) => Awaitable<KeyValue>) | undefined
  /** True lets a request pass whatever the load, without counting it. */
  skip?: ((request: Request) => Awaitable<boolean | undefined>) | undefined
  /** Writes the response to a request that is shed. The status and `Retry-After` are set already. */
  handler?: Handler | undefined
}

export const SHED_OPTIONS: readonly string[] = [...SHEDDER_OPTIONS, 'priority', 'tenant', 'route', 'skip', 'handler']

/** The inside of one `shed(options)`. It makes a promise only if a request has to wait. */
export class ShedGate<Request, Response> {
  readonly #framework: Framework<Request, Response>
  readonly #shedder: Shedder
  readonly #priority: ShedOptions<Request, unknown>['priority']
  readonly #tenant: ShedOptions<Request, unknown>['tenant']
  readonly #route: ShedOptions<Request, unknown>['route']
  readonly #skip: ShedOptions<Request, unknown>['skip']
  readonly #shutdown: AbortSignal | undefined

  constructor(framework: Framework<Request, Response>, options: ShedOptions<Request, unknown>) {
    if (framework.isRequest(options)) {
      throw invalidOption('options', options, 'that is a request; write app.use(shed()), with the call')
    }
    checkOptionNames(options, SHED_OPTIONS)
    optionalCallback('handler', options.handler)
    this.#framework = framework
    this.#priority = optionalCallback('priority', options.priority)
    this.#tenant = optionalCallback('tenant', options.tenant)
    this.#route = optionalCallback('route', options.route)
    this.#skip = optionalCallback('skip', options.skip)
    this.#shedder = new Shedder(pick(options, SHEDDER_OPTIONS))
    this.#shutdown = options.signal
  }

  check(request: Request, response: Response): Verdict | Promise<Verdict> {
    try {
      const verdict = this.#skip ? this.#admitUnlessSkipped(request, response) : this.#admit(request, response)
      if (verdict === 'proceed') return verdict
      return isPending(verdict) ? Promise.resolve(verdict).catch(rethrow) : verdict
    } catch (error) {
      return rethrow(error)
    }
  }

  #admitUnlessSkipped(request: Request, response: Response): Awaitable<Verdict> {
    const skip = this.#skip
    return andThen(skip?.(request), (skipped) => (skipped === true ? 'proceed' : this.#admit(request, response)))
  }

  #admit(request: Request, response: Response): Awaitable<Verdict> {
    const notes = this.#framework.notes(response)
    if (notes.findVisit(this, '')) return 'proceed'
    notes.addVisit(this, '')
    const route = this.#route
    if (!this.#shedder.tellsRoutesApart) return this.#enter(request, response, undefined)
    if (!route) return this.#enter(request, response, this.#framework.route(request))
    return andThen(route(request), (name) =>
      this.#enter(request, response, toKey(name, 'route') ?? this.#framework.route(request)),
    )
  }

  #enter(request: Request, response: Response, routeName: string | undefined): Awaitable<Verdict> {
    const route = this.#shedder.routeOf(routeName)
    const work = this.#shedder.enter(route)
    return work ? this.#start(request, response, work, false) : this.#queue(request, response, route)
  }

  #queue(request: Request, response: Response, route: LanedRoute): Awaitable<Verdict> {
    const priorityOf = this.#priority
    const tenantOf = this.#tenant
    return andThen(priorityOf?.(request), (priority) =>
      andThen(tenantOf?.(request), (given) => {
        const tenant = toKey(given, 'tenant') ?? toAddressKey(this.#framework.address(request), checkSubnet()) ?? ''
        return this.#wait(request, response, route, { priority: checkPriority(priority ?? 0), tenant })
      }),
    )
  }

  /** The adapter goes on from a promise, which gives the request its own AsyncLocalStorage context back. */
  #wait(request: Request, response: Response, route: LanedRoute, item: Item): Awaitable<Verdict> {
    let verdict: Verdict | undefined
    let resolve: ((verdict: Verdict) => void) | undefined
    const leaveQueue = this.#shedder.wait(route, item, (work) => {
      verdict = work ? this.#start(request, response, work, resolve !== undefined) : this.#refuse(request, response)
      resolve?.(verdict)
    })
    return (
      verdict ??
      new Promise((resolveVerdict) => {
        resolve = resolveVerdict
        this.#framework.onEnd(request, response, () => {
          if (verdict !== undefined) return
          leaveQueue()
          resolveVerdict(this.#abandon(response))
        })
      })
    )
  }

  #start(request: Request, response: Response, work: Work, waited: boolean): Verdict {
    const framework = this.#framework
    if (waited && framework.isOver(request, response)) {
      this.#shedder.discard(work)
      return this.#abandon(response)
    }
    const notes = framework.notes(response)
    notes.counted = framework.countWork(request, response, this.#shedder, work, notes.counted)
    return 'proceed'
  }

  #refuse(request: Request, response: Response): Verdict {
    const framework = this.#framework
    if (framework.isAnswered(response)) return this.#abandon(response)
    framework.setHeader(response, RETRY_AFTER, '1')
    // A server that is closing would wait for a connection that is kept alive.
    if (this.#shutdown?.aborted) framework.closeConnection(request, response)
    return UNAVAILABLE
  }

  /** The handler will never run, so whatever earlier middleware holds for it can go. */
  #abandon(response: Response): Verdict {
    this.#framework.handlerFinished(response)
    return 'abandon'
  }
}

function checkPriority(priority: unknown): number {
  if (typeof priority === 'number' && !Number.isNaN(priority)) return priority
  throw invalidOption(
    'priority',
    priority,
    'return a number, such as 1 for a request that should go before those with 0',
  )
}
