/** HTML that we wrote. Anything else that goes into a page is text. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | readonly Content[]

/** A template whose values are escaped, unless they are `Markup`. Lists are joined, and `false` is left out. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(sourceOf)))
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source
  if (content === false) return ''
  if (typeof content === 'object') return content.map(sourceOf).join('')
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}
