// What problem.yaml says is put into Markdown as text, and never as markup.
export const math = (latex: string): string => `$${latex}$`;

export function code(text: string): string {
  const ticks = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const pad = /^`|`$|^ .*\S.* $/.test(text) ? " " : "";
  return ticks + pad + text + pad + ticks;
}

/** A bar is left to the table, which must escape those in code too. */
export function plainText(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_$<[\]&~{]|^[#>+=-]/g, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** What stands between backticks stays code. */
export function sentence(text: string): string {
  const parts = text
    .replace(/\s+/g, " ")
    .trim()
    .split(/(`[^`]+`)/);
  return parts.map((part, at) => (at % 2 === 1 ? part : part.replace(/\S(.*\S)?/, plainText))).join("");
}

export const allOf = (parts: readonly string[]): string =>
  parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;

export const anyOf = (parts: readonly string[]): string =>
  parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} or ${parts.at(-1)}`;
