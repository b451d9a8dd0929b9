export async function GET(_request, { params }) {
  return new Response('from the route', { status: (await params).name === 'login' ? 401 : 200 })
}
