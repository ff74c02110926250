// The samples as a statement shows them.
import { UsageError, type Place } from "../../core/errors.ts";
import { formatCount } from "../../core/units.ts";
import { warn, type Services } from "../../grade/services.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import { needsAnswer } from "../../problem/rules.ts";
import type { ShownSample, Turn } from "../../statement/index.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { fileCases, sampleCases } from "../../suite/stored-cases.ts";
import { answerAll } from "../../suite/suite.ts";
import { acceptedDialogue, acceptedRun } from "../accepted-run.ts";
import { SHOWN_SAMPLES } from "../shown-samples.ts";
import type { StatementFolder } from "./folder.ts";

const [MOST_LINES, MOST_CHARACTERS] = [300, 20_000];

/** A line after < is read by the solution, and one after > is written by it. A line --- ends a pass. */
function turnsOf(dialogue: string, file?: string): Turn[] {
  const turns: { side?: Turn["side"]; text: string }[] = [];
  // Where every line has a space after its sign, that is no part of what is said.
  const start = /^[<>]\S/m.test(dialogue) ? 1 : 2;
  for (const [at, line] of dialogue.split("\n").entries()) {
    const side = line[0] === "<" ? "judge" : line[0] === ">" ? "solution" : undefined;
    const last = turns.at(-1);
    if (side && last?.side === side) last.text += `${line.slice(start)}\n`;
    else if (side) turns.push({ side, text: `${line.slice(start)}\n` });
    else if (line.trim() === "---") turns.push({ text: "" });
    else if (line.trim() !== "")
      throw new UsageError(
        "This line of the dialogue has no side.\nStart it with < if the solution reads it, or with > if the solution writes it.",
        { file, line: at + 1 },
      );
  }
  return turns;
}

/** It runs a program only for what is not stored, so most statements need no compiler. */
export async function shownSamples(
  services: Services,
  { problem, solutions }: OpenProblem,
  folder: StatementFolder,
): Promise<ShownSample[]> {
  const { store } = services;
  const cases: (TestCase | undefined)[] = [
    ...sampleCases(services, problem),
    ...fileCases(services, problem, (name) => isSample({ name })),
  ];
  const shortened = (text: string, number: number): string => {
    const kept = text
      .slice(0, MOST_CHARACTERS)
      .split("\n")
      .slice(0, MOST_LINES + 1);
    if (text.length <= MOST_CHARACTERS && !kept[MOST_LINES]) return text;
    warn(
      services,
      `Sample ${number} of ${problem.id} is too long to print whole, so only its start is shown.`,
    );
    const lines = text.trimEnd().split("\n").length;
    return `${kept.slice(0, MOST_LINES).join("\n")}\n… (${formatCount(lines, "line")} in all)\n`;
  };
  const outputOf = async (testCase: TestCase): Promise<string | undefined> => {
    const asks = !testCase.answer && solutions.reference && needsAnswer(testCase.rules);
    const [{ answer }] = asks
      ? await answerAll(services, problem, solutions.reference, [testCase], true)
      : [testCase];
    const output = answer ?? (await acceptedRun({ services, solutions }, testCase))?.output;
    return output && store.text(output);
  };
  const samples: ShownSample[] = [];
  for (let number = 1; ; number++) {
    const testCase = cases[number - 1];
    const [dialogue, input, output] = ["interaction", "in", "out"].map((ending) => {
      const file = folder.find([`${SHOWN_SAMPLES}/${number}.${ending}`], { file: problem.file });
      return file === undefined ? undefined : { file: folder.show(file), text: folder.text(file) };
    });
    if (!testCase && !dialogue && !input) return samples;
    const place: Place = input ? { file: input.file, line: 1 } : (testCase?.place ?? {});
    const lacking = (what: string, ending: string): void =>
      warn(
        services,
        `Sample ${number} of ${problem.id} has no ${what}, and no accepted solution gave one.\nAdd a right solution, or write ${folder.show(`${SHOWN_SAMPLES}/${number}.${ending}`)}.`,
      );
    if (dialogue || (problem.checking.kind === "interactive" && !(input && output))) {
      const text =
        dialogue?.text ?? (testCase && (await acceptedDialogue({ services, solutions }, testCase)));
      if (text === undefined) lacking("dialogue", "interaction");
      else {
        const turns = turnsOf(shortened(text, number).replace(/^…/m, "<…"), dialogue?.file);
        samples.push({ kind: "dialogue", turns, place: dialogue ? { file: dialogue.file } : place });
      }
      continue;
    }
    const answer = output?.text ?? (testCase && (await outputOf(testCase)));
    if (answer === undefined) lacking("output", "out");
    samples.push({
      kind: "sample",
      place,
      input: shortened(input?.text ?? store.text(testCase!.input), number),
      output: answer === undefined ? undefined : shortened(answer, number),
    });
  }
}
