const HIDDEN = '***'
/** An argument, or the value in `--flag=value`, that may be a URL with a password, however it is mistyped. */
const MAY_HOLD_PASSWORD = /^(?:--[\w-]+=)?(.*(?::.*@|password=).*)$/is

/** A message about the arguments may quote them, and a URL may have been typed in the wrong place. */
export function withoutUrls(message: string): string {
  return without(
    process.argv.slice(2).flatMap((argument) => MAY_HOLD_PASSWORD.exec(argument)?.[1] ?? []),
    message,
  )
}

export function without(secrets: readonly string[], text: string): string {
  return secrets.filter(Boolean).reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
}
