import { formatCount } from "../core/units.ts";
import { shorten, visible } from "../core/visible.ts";
import type { CheckerFinding, ProbedChecker } from "../workflows/audit/probe-checker.ts";
import type { ProbedValidators, ValidatorFinding } from "../workflows/audit/probe-validator.ts";
import { inline, stack, type Look } from "./text.ts";

const MOST_SHOWN = 8;
const TEXT_CHARACTERS = 60;
const VERBS = { accepted: "accepts", crashed: "fails", hung: "hangs" };

/** Quotes both its ends, since a change is as often at one as at the other. */
function quoteEnds(text: string): string {
  const half = TEXT_CHARACTERS / 2;
  const ends = text.length > TEXT_CHARACTERS ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `"${visible(ends.replace(/\n$/, "")).replaceAll("\n", "\\n")}"`;
}

/** The first line, less who failed, and the error that ends a trace below it. */
function gistOf(message: string): string {
  const [first, ...trace] = message
    .replace(/^The (checker .*? failed|validator failed on this input): /, "")
    .split("\n");
  const error = trace.findLast((line) => /^ {2}(?!at |Node\.js v)\S/.test(line))?.trim();
  return error && !first.includes(error) ? `${first}: ${error}` : first;
}

function detail(text: string, { chalk, columns }: Look): string {
  return chalk.dim(shorten(inline(`    ${text}`), Math.min(columns, 160)));
}

function section<T>(
  title: string,
  findings: readonly T[],
  render: (finding: T) => string[],
  look: Look,
): string[] {
  const hidden = findings.length - MOST_SHOWN;
  return stack(
    findings.length > 0 && title,
    findings.slice(0, MOST_SHOWN).map(render),
    hidden > 0 && look.chalk.dim(`  and ${hidden} more; --json lists them all`),
  );
}

function renderChecker({ file, args, cases, tried, findings }: ProbedChecker, look: Look): string[] {
  const { red, yellow, dim } = look.chalk;
  const name = inline([file, ...args].join(" "));
  if (tried === 0)
    return [
      "",
      dim(
        `The checker ${name} was not probed: the reference earns nothing on its cases, or prints over 1 MiB.`,
      ),
    ];
  const render = ({ outcome, change, output, message, case: on }: CheckerFinding): string[] =>
    stack(
      inline(`  ${VERBS[outcome]} on ${on}, where ${change}`),
      detail(quoteEnds(output), look),
      outcome === "crashed" && detail(gistOf(message), look),
    );
  const [sure, doubtful] = [true, false].map((wanted) => findings.filter((each) => each.sure === wanted));
  return stack(
    "",
    findings.length === 0 &&
      dim(
        `The checker ${name} showed no fault on ${formatCount(tried, "spoilt output")} of ${formatCount(cases.length, "case")}.`,
      ),
    section(red.bold(`The checker ${name} is wrong.`), sure, render, look),
    section(yellow.bold(`Look at the checker ${name}. Can these outputs be right?`), doubtful, render, look),
  );
}

function renderValidators(
  { files, tried, leavesBoundsToInput, findings }: ProbedValidators,
  look: Look,
): string[] {
  const { yellow, dim } = look.chalk;
  const name = `The validator ${inline(files.join(" with "))}`;
  const render = ({ rule, input, message }: ValidatorFinding): string[] => [
    inline(`  ${rule}`),
    detail(`${quoteEnds(input)}: ${gistOf(message)}`, look),
  ];
  const accepted = findings.filter(({ outcome }) => outcome === "accepted");
  const failed = findings.filter(({ outcome }) => outcome !== "accepted");
  const share = (some: readonly unknown[]): string =>
    `${some.length} of ${formatCount(tried, "kind")} of invalid input`;
  return stack(
    "",
    findings.length === 0 && dim(`${name} rejects ${formatCount(tried, "kind")} of invalid input.`),
    leavesBoundsToInput
      ? dim(`${name} accepts ${share(accepted)}. That does no harm, since input is checked first.`)
      : section(
          yellow.bold(`${name} accepts these, though they break the rules under input.`),
          accepted,
          render,
          look,
        ),
    failed.length > 0 && [
      yellow.bold(`${name} crashes or hangs on ${share(failed)}. The first is:`),
      render(failed[0]),
    ],
  );
}

export function renderProbes(
  { checkers, validators }: { checkers: readonly ProbedChecker[]; validators: readonly ProbedValidators[] },
  look: Look,
): string[] {
  return stack(
    checkers.map((each) => renderChecker(each, look)),
    validators.map((each) => renderValidators(each, look)),
  );
}
