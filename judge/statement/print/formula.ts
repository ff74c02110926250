// KaTeX reads every formula, for a page and for a PDF, so the two cannot differ in what they take.
import katex from "katex";
import { errorMessage, type Place } from "../../core/errors.ts";
import { shorten } from "../../core/visible.ts";
import type { Fault } from "../nodes.ts";

interface Formula {
  readonly tex: string;
  readonly isDisplayed: boolean;
}

/** LaTeX or its usual packages have these, and KaTeX has not. */
const MACROS = {
  "\\mbox": "\\text",
  "\\t": "\\texttt",
  "\\textsc": "\\text",
  "\\textsl": "\\textit",
  "\\ensuremath": "#1",
  "\\num": "#1",
  "\\numprint": "#1",
  "\\nicefrac": "{}^{#1}/_{#2}",
  "\\sfrac": "{}^{#1}/_{#2}",
  "\\xspace": "",
  "\\mathbbm": "\\mathbb",
};

export function rendered({ tex, isDisplayed }: Formula, output: "htmlAndMathml" | "mathml"): string {
  const known = tex.replace(/\\(begin|end)\{eqnarray\*?\}/g, (_, edge) =>
    edge === "end" ? "\\end{array}" : "\\begin{array}{rcl}",
  );
  return katex.renderToString(known, {
    displayMode: isDisplayed,
    output,
    strict: false,
    maxSize: 50,
    // A formula's own definitions are added to these, and must not reach the next one.
    macros: { ...MACROS },
    // If this only said no, KaTeX would print the command's name in red.
    trust({ command }) {
      throw new Error(`A formula cannot have ${command}`);
    },
  });
}

/** Says why the formula does not render, if it does not. */
export function faultIn(formula: Formula & { readonly place: Place }): Fault | undefined {
  try {
    rendered(formula, "mathml");
    return undefined;
  } catch (error) {
    const cause = error instanceof katex.ParseError ? error.rawMessage : errorMessage(error);
    const tex = shorten(formula.tex.replace(/\s+/g, " ").trim(), 100);
    return {
      message: `This formula does not render. ${cause}\nIt is: ${tex}\nFor a dollar sign in text, write \\$.`,
      place: formula.place,
    };
  }
}
