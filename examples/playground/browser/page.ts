const form = document.querySelector('form') as HTMLFormElement
const results = document.querySelector('#results') as HTMLElement
const problem = document.querySelector('#problem') as HTMLElement
const announcement = document.querySelector('#announcement') as HTMLElement

let latest: AbortController | undefined

async function refresh(): Promise<void> {
  // Aborting the previous request is what keeps a slow answer from replacing a newer one.
  latest?.abort()
  latest = new AbortController()
  const { signal } = latest
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]))
  results.ariaBusy = 'true'
  try {
    const response = await fetch(`results?${query}`, { signal })
    const text = await response.text()
    if (response.ok) show({ html: text })
    else show({ message: text })
  } catch {
    if (!signal.aborted) show({ message: 'The server did not answer. Start it again with "npm run playground".' })
  }
}

/** A message may quote the visitor, so it is only ever text. It clears the results, which no longer fit the controls. */
function show({ html = '', message = '' }: { html?: string; message?: string }): void {
  results.innerHTML = html
  results.ariaBusy = 'false'
  problem.textContent = message
  announcement.textContent = html && `Results updated: ${results.querySelector('[role=img]')?.ariaLabel}.`
}

async function copyLine(button: HTMLButtonElement): Promise<void> {
  const code = button.previousElementSibling as HTMLElement
  try {
    await navigator.clipboard.writeText(code.textContent)
    button.textContent = 'Copied'
  } catch {
    // Without leave to use the clipboard, the visitor can still copy a selection.
    getSelection()?.selectAllChildren(code)
    button.textContent = 'Selected'
  }
  announcement.textContent = `${button.textContent} ${code.textContent}`
  setTimeout(() => button.replaceChildren('Copy'), 2000)
}

form.addEventListener('input', refresh)
results.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLButtonElement) void copyLine(target)
})
await refresh()
