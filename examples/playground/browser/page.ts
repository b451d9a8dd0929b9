const form = document.querySelector('form') as HTMLFormElement
const results = document.querySelector('#results') as HTMLElement
const problem = document.querySelector('#problem') as HTMLElement
const outOfDate = document.querySelector('#out-of-date') as HTMLElement
const announcement = document.querySelector('#announcement') as HTMLElement

const DEFAULTS = [...new FormData(form)].map(([name, value]) => [name, String(value)])

const RETRY_MS = 1000
const NO_SERVER = 'The server did not answer. Start it again with "npm run playground", and the results will return.'

let latest: AbortController | undefined
/** The field being typed in. All its keystrokes make one step for Back. */
let editing: EventTarget | undefined
/** Which Copy button was pressed while the results were out of date. It copies once the new ones have come. */
let pressed: number | undefined

/** The address is the one home of the settings: the form and the results both follow it. */
function settingsInAddress(): URLSearchParams {
  const query = new URLSearchParams(location.search)
  return new URLSearchParams(DEFAULTS.map(([name, value]) => [name, query.get(name)?.trim() ?? value]))
}

function followAddress(): void {
  editing = undefined
  for (const [name, value] of settingsInAddress()) {
    const control = form.elements.namedItem(name)
    if (control instanceof RadioNodeList) for (const radio of control) radio.checked = radio.value === value
    else (control as HTMLInputElement | HTMLSelectElement).value = value
  }
  refresh()
}

function followControl(control: HTMLInputElement | HTMLSelectElement): void {
  const settings = settingsInAddress()
  settings.set(control.name, control.value)
  if (editing === control) history.replaceState(null, '', `?${settings}`)
  else history.pushState(null, '', `?${settings}`)
  editing = control
  refresh()
}

function refresh(): void {
  // Aborting the previous request is what keeps a slow answer from replacing a newer one.
  latest?.abort()
  latest = new AbortController()
  pressed = undefined
  setWaiting(true)
  void load(latest.signal)
}

/** Tries until the server answers, or the settings change. */
async function load(signal: AbortSignal): Promise<void> {
  try {
    const response = await fetch(`results?${settingsInAddress()}`, { signal })
    if (response.ok) show(await response.text(), {})
    else show('', await response.json())
  } catch {
    if (signal.aborted) return
    show('', { server: NO_SERVER })
    setTimeout(() => load(signal), RETRY_MS)
  }
}

/** Until the answer comes, the results are for other settings, and say so. */
function setWaiting(waiting: boolean): void {
  results.ariaBusy = String(waiting)
  outOfDate.hidden = !waiting || !results.hasChildNodes()
  // With no buttons yet, Tab stops where they will be.
  if (waiting && !results.hasChildNodes()) results.tabIndex = 0
  else results.removeAttribute('tabindex')
}

function copyButtons(): HTMLButtonElement[] {
  return [...results.querySelectorAll('button')]
}

/** `problems` has a message for each bad field. One may quote the visitor, so it is only ever text. */
function show(html: string, problems: Record<string, string>): void {
  const { activeElement } = document
  const focused = activeElement === results ? 0 : copyButtons().indexOf(activeElement as HTMLButtonElement)
  results.innerHTML = html
  const buttons = copyButtons()
  buttons[focused]?.focus()
  setWaiting(false)
  const message = Object.values(problems).join('\n')
  // A screen reader would read the alert out again at each try.
  if (problem.textContent !== message) problem.textContent = message
  for (const control of form.querySelectorAll<HTMLInputElement>('[name]'))
    control.ariaInvalid = String(control.name in problems)
  announcement.textContent = html && `Results updated: ${results.querySelector('[role=img]')?.ariaLabel}.`
  if (pressed !== undefined) buttons[pressed]?.click()
  pressed = undefined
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

form.addEventListener('input', ({ target }) => followControl(target as HTMLInputElement | HTMLSelectElement))
form.addEventListener('change', () => {
  editing = undefined
})
addEventListener('popstate', followAddress)
// This fires on the first load, and also when Back brings the page out of the browser's cache.
addEventListener('pageshow', followAddress)
results.addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return
  if (results.ariaBusy === 'true') pressed = copyButtons().indexOf(target)
  else void copyLine(target)
})
