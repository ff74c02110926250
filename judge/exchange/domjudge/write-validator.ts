// DOMjudge gives an interactor no arguments, and before version 10 a checker gets the same ones on every case.
// So a script calls the problem's programs, and a case that needs its own arguments has them on its answer's first line.
import { appendFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { JAVASCRIPT } from "../../languages/index.ts";
import { judgesOf } from "../../problem/rules.ts";
import { toolEntryAt } from "../../program/entry.ts";
import { OWN_SCRIPTS } from "../../program/tool-languages.ts";
import { readBytes } from "../../store/files.ts";
import type { PlannedGroup } from "../icpc/plan-groups.ts";
import type { PlacedCase } from "../icpc/write-data.ts";
import { defaultValidator, putCaller, type OutputValidator } from "../icpc/write-output-validator.ts";
import type { Writing } from "../icpc/writing.ts";

const MARK = "#validator-arguments:";
/** This is DOMjudge's script_timelimit, unless it is changed. */
const SCRIPT_MS = 30_000;

/** The copy is not made in the feedback folder, which a solution can read while it runs. */
const READ_ARGUMENTS = `# A case may have its arguments on the first line of its answer. Without that, it gets no score and the first list of calls.
if [ "$(head -c ${MARK.length} "$answer")" = '${MARK}' ]; then
  set -- $(head -n 1 "$answer" | cut -c ${MARK.length + 1}-)
  rest=$(mktemp) && trap 'rm -f "$output" "$rest"' EXIT && tail -n +2 "$answer" >"$rest" || exit 1
  answer=$rest
fi`;

function remarkOnNeeds({ services, cases, remark }: Writing): void {
  for (const judge of new Set(cases.flatMap(({ rules }) => judgesOf(rules)))) {
    const isProgram = judge.kind === "program";
    const own = isProgram ? toolEntryAt(judge.path, services.languages, judge.scripts)?.language : JAVASCRIPT;
    const language = own?.packaging?.asScript ? JAVASCRIPT : own;
    if (language && language !== OWN_SCRIPTS && !language.packaging?.needsNoScripts)
      remark(
        "output_validators",
        `every judgehost needs ${language === JAVASCRIPT ? "node" : language.name} for it, outside the chroot too`,
      );
    if (isProgram && (judge.timeMs ?? 0) > SCRIPT_MS)
      remark(
        "output_validators",
        `DOMjudge gives it ${SCRIPT_MS / 1000} s for a case; if it needs more, raise script_timelimit there`,
      );
  }
}

export async function writeValidator(writing: Writing, givesScores: boolean): Promise<OutputValidator> {
  const variants = writing.cases.map(({ rules }) => rules);
  const isAlike = new Set(variants.map((rules) => JSON.stringify(judgesOf(rules)))).size === 1;
  const plain = isAlike && !givesScores ? defaultValidator(writing, variants) : undefined;
  if (plain) return plain;
  remarkOnNeeds(writing);
  return putCaller(writing, "output_validators/validator", variants, READ_ARGUMENTS);
}

/** Puts a first line on each answer whose case needs other arguments than the script's own. */
export function markAnswers(
  { services, cases, files, remark }: Writing,
  { argumentsOf }: OutputValidator,
  groups: readonly PlannedGroup[],
  placed: readonly PlacedCase[],
): void {
  const worths = new Map(groups.map(({ folder, worth = [] }) => [folder, worth]));
  const choices = new Map(cases.map(({ name, rules }) => [name, argumentsOf(rules)]));
  const usual = argumentsOf(cases[0].rules).join(" ");
  for (const { name, path } of placed) {
    const worth = worths.get(dirname(path))!.filter((each) => each !== undefined);
    const words = [...choices.get(name)!, ...worth].join(" ");
    if (words === usual) continue;
    const file = `data/${path}.ans`;
    const [answer, marked] = [files.get(file)!, services.store.scratchPath()];
    writeFileSync(marked, `${MARK} ${words}\n`);
    appendFileSync(marked, typeof answer === "string" ? readBytes(answer) : answer);
    files.set(file, marked);
    remark(
      path.startsWith("sample/") ? file : "data/secret",
      `DOMjudge has no arguments for single cases, so these are on a line above the answer, which starts with ${MARK}`,
    );
  }
}
