import { markdownFromLatex } from "../../statement/index.ts";

/** The text that a title in LaTeX is read as. A macro that is not known leaves its argument, or else its name. */
export function plainTitle(tex: string): string {
  return markdownFromLatex(tex)
    .replace(/\\([^A-Za-z])|\\[A-Za-z]+(?=\{)|[\\*`${}]|\b_|_\b/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
