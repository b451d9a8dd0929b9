import { type DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb'
import type { StoreBackend } from '@spillway/core'

/**
 * `customStore(dynamodbBackend(client))`. The table needs the string partition key `id`, and time to live turned on
 * for the attribute `expiresAt`.
 */
export function dynamodbBackend(client: DynamoDBClient, table = 'spillway'): StoreBackend {
  return {
    async read(key) {
      const get = new GetItemCommand({ TableName: table, Key: { id: { S: key } }, ConsistentRead: true })
      return (await client.send(get)).Item?.body?.S
    },

    async swap(key, expected, next, expiresAt) {
      const condition =
        expected === undefined
          ? { ConditionExpression: 'attribute_not_exists(id)' }
          : { ConditionExpression: 'body = :expected', ExpressionAttributeValues: { ':expected': { S: expected } } }
      // DynamoDB's time to live is in seconds.
      const item = { id: { S: key }, body: { S: next }, expiresAt: { N: String(Math.ceil(expiresAt / 1000)) } }
      try {
        await client.send(new PutItemCommand({ TableName: table, Item: item, ...condition }))
        return true
      } catch (error) {
        if ((error as Error).name === 'ConditionalCheckFailedException') return false
        throw error
      }
    },
  }
}
