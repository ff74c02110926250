// A case in full, as feedback and the teacher's page show it.
import { markup, type Markup } from "../../core/markup.ts";
import { formatSize } from "../../core/units.ts";
import type { Verdict } from "../../core/verdict.ts";
import { harmless } from "../../core/visible.ts";
import type { ShownCase } from "../../workflows/class/shown-case.ts";
import { stack } from "../text.ts";

const WORDS: Readonly<Record<Verdict, string>> = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  OLE: "output limit exceeded",
  RE: "run-time error",
  CE: "compile error",
  JE: "the judge failed, which is not your fault",
  SKIP: "not judged",
};

export const inWords = (verdict: Verdict): string => `${verdict} (${WORDS[verdict]})`;
export const indented = (text: string): string[] =>
  harmless(text.replace(/\n$/, ""))
    .split("\n")
    .map((line) => `    ${line}`);

export function renderShown(shown: ShownCase): string[] {
  return stack(
    shown.map(({ label, text, moreBytes }) => [
      `  ${label}:${text === "" ? " nothing" : ""}`,
      text !== "" && indented(text),
      moreBytes > 0 && `    … and ${formatSize(moreBytes)} more`,
    ]),
  );
}

/** The labels speak to the student, and the page to the teacher. */
export function shownMarkup(shown: ShownCase): Markup {
  return markup`${shown.map(
    ({ label, text, moreBytes }) =>
      markup`<h4>${label.replace("Your", "Its").replace("< you", "< the program")}${text === "" && ": nothing"}</h4>${
        text !== "" && markup`<pre class="case" tabindex="0">\n${text}</pre>`
      }${moreBytes > 0 && markup`<p class="soft">… and ${formatSize(moreBytes)} more</p>`}`,
  )}`;
}
