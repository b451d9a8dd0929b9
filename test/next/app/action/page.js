import { createElement } from 'react'
import { send } from './send.js'

export default function Page() {
  return createElement('form', { action: send })
}
