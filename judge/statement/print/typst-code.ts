// Pieces of Typst's code mode. A user's text only ever becomes a string, so it cannot become code.

export function string(text: string): string {
  return `"${text.replace(/["\\\p{Cc}\u2028\u2029]/gu, (sign) => `\\u{${sign.charCodeAt(0).toString(16)}}`)}"`;
}

export function content(parts: readonly string[]): string {
  return `{[];${parts.join(";")}}`;
}

export function array(parts: readonly string[]): string {
  return `(${parts.map((part) => `${part},`).join("")})`;
}
