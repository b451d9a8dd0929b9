import { notFound, redirect } from 'next/navigation'
import { fetchRoutes } from '../../fetch-routes.mjs'

const routes = fetchRoutes((request) => request.headers.get('x-forwarded-for'), {
  'next-redirect': () => redirect('/elsewhere?a=1;b=2'),
  'next-not-found': () => notFound(),
  params: async (request, { params }) => Response.json([(await params).name, request.nextUrl.pathname]),
})

export async function GET(request, context) {
  return routes[(await context.params).name](request, context)
}

export const POST = routes.upload
