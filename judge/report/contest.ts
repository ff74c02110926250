import { formatCount } from "../core/units.ts";
import type { Lack } from "../workflows/readiness.ts";
import { inline, stack, table, type Look } from "./text.ts";

export interface ContestReport {
  readonly contest: string;
  readonly title: string;
  readonly problems: readonly { readonly label: string; readonly problem: string }[];
  readonly notReady: readonly (Lack & { readonly label: string; readonly problem: string })[];
}

/** These are wrong already. The other kinds are risks. */
const FAILURES: readonly Lack["kind"][] = ["error", "verdicts", "faults", "holes"];

export function renderLabel(label: string, look: Look): string {
  return look.chalk.bold.underline(inline(`Problem ${label}`));
}

/** `caveat` says what this command did not look for. */
export function renderReadiness(
  { contest, title, problems, notReady }: ContestReport,
  caveat: string,
  look: Look,
): string[] {
  const { bold, dim, green, red, yellow } = look.chalk;
  const rows = problems.flatMap(({ label, problem }) => {
    const cells = notReady
      .filter((lack) => lack.problem === problem)
      .map(({ kind, message }) => ({ text: message, paint: FAILURES.includes(kind) ? red : yellow }));
    return (cells.length > 0 ? cells : [{ text: "ready", paint: green }]).map((cell, at) =>
      at === 0 ? [{ text: label, paint: bold }, problem, cell] : ["", "", cell],
    );
  });
  const count = new Set(notReady.map(({ problem }) => problem)).size;
  const total = formatCount(problems.length, "problem");
  const tally = count === 0 ? `${total}, and nothing is missing` : `${count} of ${total} not ready`;
  return stack(
    `${bold(inline(contest))}${title === contest ? "" : `  ${inline(title)}`}  ${dim(tally)}`,
    "",
    table(rows, " "),
    "",
    dim(inline(caveat)),
  );
}
