/** HTML that we wrote. Anything else that goes into a page is text. */
export class Markup {
  /** `values` go between `parts`. */
  constructor(
    readonly parts: readonly string[],
    readonly values: readonly Content[] = [],
  ) {}
}

type Content = Markup | string | number | false | Iterable<Content>

/** A template whose values are escaped, unless they are `Markup`. Lists are joined, and `false` is left out. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts, values)
}

/** The HTML, in pieces. A list is read only when its turn comes, so a page need not fit in memory. */
export function* sourceOf(content: Content): Generator<string> {
  if (content instanceof Markup) {
    for (const [index, part] of content.parts.entries()) {
      if (index > 0) yield* sourceOf(content.values[index - 1])
      yield part
    }
  } else if (typeof content === 'object') {
    for (const item of content) yield* sourceOf(item)
  } else if (content !== false) {
    yield String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
  }
}
