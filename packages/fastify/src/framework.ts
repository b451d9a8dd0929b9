import { fastifyFramework, type NodeFramework } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'

export const fastify: NodeFramework<FastifyRequest, FastifyReply> = fastifyFramework
