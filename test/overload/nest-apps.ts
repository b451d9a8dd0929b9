import { All, HttpCode } from '@nestjs/common'
import { shed } from '@spillway/nest'
import { controller, nestServer, platforms } from '../http/nest-frameworks.js'

export const nestApps = platforms.map(({ name, adapter: makeAdapter, first }) => ({
  name,
  build(options, handle, { around, http2 }) {
    const adapter = makeAdapter({ http2 })
    first(adapter, (request, _response, next) => around(request, next))
    async function route({ url, body }, response) {
      let takenOver = false
      const takeOver = () => {
        takenOver = true
      }
      const answer = await handle({ url, body, response: response.raw ?? response, takeOver })
      return takenOver ? new Promise(() => {}) : answer
    }
    const controllers = [controller([], { route: [All('*'), HttpCode(200), route] })]
    return nestServer(adapter, { controllers }, (app) => {
      shed(app, options)
      if (name.startsWith('Express')) app.useBodyParser('text')
    })
  },
}))
