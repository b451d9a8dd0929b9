/** A promise that the test resolves, to hold a callback or a handler at a known point. */
export function gate() {
  let open = () => {}
  const opened = new Promise<void>((resolve) => {
    open = resolve
  })
  return { open, opened }
}
