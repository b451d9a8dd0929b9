import { testRandomAborts } from './random-aborts.js'

testRandomAborts()
