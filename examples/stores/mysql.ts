import type { StoreBackend } from '@spillway/core'
import type { Pool, ResultSetHeader, RowDataPacket } from 'mysql2/promise'

// The columns are binary, since MySQL's text types ignore letter case by default.
const CREATE = `CREATE TABLE IF NOT EXISTS spillway (
  id VARBINARY(255) PRIMARY KEY, body LONGBLOB NOT NULL, expires_at BIGINT NOT NULL, INDEX (expires_at)
) ENGINE = InnoDB`
const INSERT = 'INSERT INTO spillway (body, expires_at, id) VALUES (?, ?, ?)'
const UPDATE = 'UPDATE spillway SET body = ?, expires_at = ? WHERE id = ? AND body = ?'
/** After either error, nothing was written. */
const LOST_RACE = ['ER_DUP_ENTRY', 'ER_LOCK_DEADLOCK']

/** `customStore(await mysqlBackend(pool))`. MySQL expires nothing itself, so call `deleteExpired` every minute. */
export async function mysqlBackend(pool: Pool): Promise<StoreBackend> {
  await pool.query(CREATE)
  return {
    async read(key) {
      const [rows] = await pool.execute<RowDataPacket[]>('SELECT body FROM spillway WHERE id = ?', [key])
      return rows[0]?.body.toString()
    },

    async swap(key, expected, next, expiresAt) {
      try {
        const [{ affectedRows }] = await (expected === undefined
          ? pool.execute<ResultSetHeader>(INSERT, [next, expiresAt, key])
          : pool.execute<ResultSetHeader>(UPDATE, [next, expiresAt, key, expected]))
        return affectedRows === 1
      } catch (error) {
        if (LOST_RACE.includes((error as { code: string }).code)) return false
        throw error
      }
    },
  }
}

/** It deletes a thousand rows at a time, so that it holds no lock for long. */
export async function deleteExpired(pool: Pool): Promise<void> {
  const sql = 'DELETE FROM spillway WHERE expires_at <= ? LIMIT 1000'
  const [{ affectedRows }] = await pool.execute<ResultSetHeader>(sql, [Date.now()])
  if (affectedRows === 1000) await deleteExpired(pool)
}
