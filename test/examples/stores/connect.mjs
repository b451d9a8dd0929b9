// Each example on its vendor's client, aimed at a port on loopback.
const host = '127.0.0.1'
const example = (name) => import(`../../../examples/dist/stores/${name}.js`)

export const connect = {
  async mongodb(port) {
    const [{ MongoClient }, { mongodbBackend }] = await Promise.all([import('mongodb'), example('mongodb')])
    const client = new MongoClient(`mongodb://${host}:${port}/test`, { directConnection: true })
    return { client, backend: await mongodbBackend(client.db()), close: () => client.close() }
  },

  async mysql(port) {
    const [{ createPool }, { mysqlBackend }] = await Promise.all([import('mysql2/promise'), example('mysql')])
    const client = createPool({ host, port, user: 'root', database: 'test' })
    return { client, backend: await mysqlBackend(client), close: () => client.end() }
  },

  async dynamodb(port) {
    const [aws, { dynamodbBackend }] = await Promise.all([import('@aws-sdk/client-dynamodb'), example('dynamodb')])
    // With all of these given, the client never asks a metadata service.
    const client = new aws.DynamoDBClient({
      endpoint: `http://${host}:${port}`,
      region: 'us-east-1',
      defaultsMode: 'standard',
      credentials: { accessKeyId: 'fake', secretAccessKey: 'fake' },
    })
    return { client, backend: dynamodbBackend(client), close: () => client.destroy() }
  },

  async upstash(port) {
    const [{ Redis }, { upstashBackend }] = await Promise.all([import('@upstash/redis'), example('upstash')])
    const client = new Redis({ url: `http://${host}:${port}`, token: 'fake', enableTelemetry: false })
    return { client, backend: upstashBackend(client), close() {} }
  },
}
