import type { Type } from '@nestjs/common'
import { MetadataScanner, type ModulesContainer } from '@nestjs/core'
import { type Declaration, marksOn } from './decorators.js'

/** Where Nest's packages keep what their decorators say. Reading it here loads none of them. */
export const GUARDS = '__guards__'
const PATH = 'path'
const GATEWAY = 'websockets:is_gateway'
const MESSAGE = 'websockets:message_mapping'
const PATTERN = 'microservices:pattern'
const RESOLVER_TYPE = 'graphql:resolver_type'
const ROOT_TYPES = ['Query', 'Mutation', 'Subscription']
const NESTED_FIELD = ['graphql:resolve_property', 'graphql:resolve_reference']

/** A method of one of the app's controllers or providers. */
export interface Method {
  readonly owner: Type
  readonly name: string
  readonly handler: object
  /** What Nest calls it for. A `pattern` is a microservice's. */
  readonly serves: 'route' | 'field' | 'message' | 'pattern' | undefined
}

/** The app's classes, each with whether it is a controller. Controllers come first, as limits are named in this order. */
export function classesOf(modules: ModulesContainer): Map<Type, boolean> {
  const classes = new Map<Type, boolean>()
  for (const kind of ['controllers', 'providers'] as const) {
    for (const { metatype, inject, instance } of [...modules.values()].flatMap((found) => [...found[kind].values()])) {
      const type = metatype && !inject ? metatype : instance && Object.getPrototypeOf(instance)?.constructor
      if (typeof type === 'function' && type.prototype && !classes.has(type)) classes.set(type, kind === 'controllers')
    }
  }
  return classes
}

export function methodsOf(classes: Map<Type, boolean>): Method[] {
  const scanner = new MetadataScanner()
  return [...classes].flatMap(([owner, isController]) =>
    scanner.getAllMethodNames(owner.prototype).flatMap((name) => {
      const handler = owner.prototype[name]
      if (typeof handler !== 'function') return []
      return { owner, name, handler, serves: roleOf(owner, isController, handler, name) }
    }),
  )
}

function roleOf(owner: Type, isController: boolean, handler: object, name: string): Method['serves'] {
  const has = (key: string): boolean => Reflect.getMetadata(key, handler) !== undefined
  if (isController && has(PATH)) return 'route'
  if (has(MESSAGE) && Reflect.hasMetadata(GATEWAY, owner)) return 'message'
  if (has(PATTERN)) return 'pattern'
  // With a schema written first, each method of a @Resolver('Query') may be a field.
  const isRoot = has(RESOLVER_TYPE) || ROOT_TYPES.includes(Reflect.getMetadata(RESOLVER_TYPE, owner))
  return name !== '__resolveType' && (isRoot || isNestedField(handler)) ? 'field' : undefined
}

export function isNestedField(handler: object): boolean {
  return NESTED_FIELD.some((key) => Reflect.getMetadata(key, handler))
}

/** The uses of `@RateLimit` on a method and on its class. */
export function declarationsOf({ owner, handler }: Method): Declaration[] {
  return [owner, handler].flatMap((target) => marksOn(target).declarations)
}

export function guardsOn(classOrHandler: object): readonly object[] {
  return Reflect.getMetadata(GUARDS, classOrHandler) ?? []
}
