'use server'

import { createLimiter } from '@spillway/core'
import { redirect } from 'next/navigation'
import { twice } from '../../limits.js'

const messages = createLimiter(twice)

export async function send(form) {
  const { allowed } = await messages.consume(form.get('user'))
  redirect(allowed ? '/sent' : '/later')
}
