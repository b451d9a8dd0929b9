import { memoryStore } from '@spillway/core'
import { describeStore } from '../conformance/suite.ts'

describeStore('the memory store', (clock) => memoryStore({ clock }))
