/** Requests as two typed arrays, 12 bytes each. An object for each would take several times that. */
export class Columns {
  #times = new Float64Array(1024)
  #clients = new Uint32Array(1024)
  length = 0

  add(time: number, client: number): void {
    if (this.length === this.#times.length) this.#grow(this.length * 2)
    this.#times[this.length] = time
    this.#clients[this.length++] = client
  }

  /** Appends the other's requests. The other is of no more use. */
  takeAll(other: Columns): void {
    const length = this.length + other.length
    if (this.length === 0) {
      this.#times = other.#times
      this.#clients = other.#clients
    } else {
      if (length > this.#times.length) this.#grow(Math.max(length, this.length * 2))
      this.#times.set(other.#times.subarray(0, other.length), this.length)
      this.#clients.set(other.#clients.subarray(0, other.length), this.length)
    }
    this.length = length
  }

  /** Sorts by time, in place. Requests with one time keep their order. */
  sorted(): { times: Float64Array; clients: Uint32Array } {
    const times = this.#times.subarray(0, this.length)
    const clients = this.#clients.subarray(0, this.length)
    mergeSort(times, clients)
    return { times, clients }
  }

  #grow(size: number): void {
    const times = new Float64Array(size)
    const clients = new Uint32Array(size)
    times.set(this.#times)
    clients.set(this.#clients)
    this.#times = times
    this.#clients = clients
  }
}

/**
 * The built-in sort would need an array of indexes and copies of it on the heap. This one moves only the requests where
 * two halves overlap, which in a log are few.
 */
function mergeSort(times: Float64Array, clients: Uint32Array): void {
  const spareTimes = new Float64Array(times.length >>> 1)
  const spareClients = new Uint32Array(times.length >>> 1)

  function sort(start: number, end: number): void {
    if (end - start < 2) return
    const middle = (start + end) >>> 1
    sort(start, middle)
    sort(middle, end)

    let to = middle
    while (to > start && times[to - 1] > times[middle]) to--
    const count = middle - to
    for (let index = 0; index < count; index++) {
      spareTimes[index] = times[to + index]
      spareClients[index] = clients[to + index]
    }
    for (let left = 0, right = middle; left < count; to++) {
      if (right < end && times[right] < spareTimes[left]) {
        times[to] = times[right]
        clients[to] = clients[right++]
      } else {
        times[to] = spareTimes[left]
        clients[to] = spareClients[left++]
      }
    }
  }

  sort(0, times.length)
}
