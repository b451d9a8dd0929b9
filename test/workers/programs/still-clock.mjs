// As on Cloudflare's network, the time stands still while code runs. Here it moves only when a timer fires.
const realNow = Date.now
let now = 0
const move = () => {
  now = realNow()
}
Date.now = () => now
performance.now = () => now
for (const name of ['setTimeout', 'setInterval']) {
  const set = globalThis[name]
  globalThis[name] = (action, milliseconds) =>
    set(() => {
      move()
      action()
    }, milliseconds)
}

/** A request's arrival is I/O too. */
export const onStillClock = (worker) => ({
  fetch(...args) {
    move()
    return worker.fetch(...args)
  },
})
