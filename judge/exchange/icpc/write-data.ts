import { basename, dirname, join } from "node:path";
import { ascending, mapValues } from "../../core/collections.ts";
import type { Content } from "../../core/content.ts";
import { STAND_IN } from "../../grade/checker.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { checksWithoutAnswer } from "../../problem/rules.ts";
import { inlineContent } from "../../store/content.ts";
import { acceptedRun } from "../accepted-run.ts";
import type { FileBody } from "../draft.ts";
import type { PlannedGroup, Worth } from "./plan-groups.ts";
import type { ValidatorArguments, Validators } from "./write-validators.ts";
import { legacyFlags, numbered, putYaml, type Writing } from "./writing.ts";

export interface PlacedCase {
  readonly name: string;
  /** The path starts below data/, and has no ending. */
  readonly path: string;
}

/** The files that a case gives solutions, beyond those that every case does. */
export function ownFilesOf({ checking }: Problem, { rules }: TestCase): [name: string, path: string][] {
  return Object.entries(rules.include ?? {}).filter(([name, path]) => checking.include?.[name] !== path);
}

function bodyOf({ services: { store } }: Writing, content: Content | undefined): FileBody {
  if (content === undefined) return Buffer.of();
  return content.inline === undefined ? store.pathOf(content) : store.read(content);
}

/** The format shows a sample's answer, and its tools try each answer as an output, whether or not a checker reads it. */
async function standInAnswer(writing: Writing, testCase: TestCase): Promise<Content | undefined> {
  const { rules } = testCase;
  if (rules.kind !== "batch" || !checksWithoutAnswer(rules)) return undefined;
  const output = (await acceptedRun(writing, testCase))?.output;
  if (!output)
    writing.remark("data", "where no accepted solution gave an output, a case's answer is only a stand-in");
  return output ?? inlineContent(STAND_IN);
}

/** The format wants a final newline, which a reference may not print. Where every byte counts, none is added. */
async function answerOf(writing: Writing, testCase: TestCase): Promise<Content | undefined> {
  const { store } = writing.services;
  const { name, rules, answerPlace } = testCase;
  const answer = testCase.answer ?? (await standInAnswer(writing, testCase));
  const isExact = rules.checker?.kind === "comparison" && rules.checker.mode === "exact";
  if (!answer || answerPlace || isExact) return answer;
  return store.putCleanText(store.open(answer), `the answer to ${name}`);
}

function argumentKeys(writing: Writing, { input, output }: ValidatorArguments): object {
  if (writing.format !== "legacy") return { input_validator_args: input, output_validator_args: output };
  const [first, ...rest] = Object.entries(input);
  const isForAll =
    writing.problem.checking.validators.length === rest.length + 1 &&
    rest.every(([, args]) => args.join() === first[1].join());
  if (rest.length > 0 && !isForAll)
    writing.remark(
      rest.map(([name]) => name).join(", "),
      "legacy passes flags to one input validator, or the same to all",
    );
  const flags = first && legacyFlags(writing, first[1]);
  return {
    input_validator_flags: flags && (isForAll ? flags : { name: first[0], flags }),
    output_validator_flags: legacyFlags(writing, output),
  };
}

function withoutEmpty(keys: object): object {
  return Object.fromEntries(
    Object.entries(keys).filter(([, value]) => value && Object.keys(value as object).length > 0),
  );
}

/** What a group of one case must say to count as that case, below a group that says this. */
function passingOn(above: object): object {
  if (!("grading" in above && above.grading === "custom")) return {};
  return { grading: "default", grader_flags: "", ...("range" in above && { range: "-inf inf" }) };
}

/** A verdict is that of the first failure, so it depends on the order. */
function remarkOnOrder({ cases, remark }: Writing, placed: readonly PlacedCase[]): void {
  const inOrder = placed.toSorted((a, b) => ascending(a.path, b.path));
  if ([...new Set(inOrder.map(({ name }) => name))].some((name, at) => name !== cases[at].name))
    remark(
      "data",
      "the cases run group by group, so a solution that fails in two ways may get the other verdict",
    );
}

/** `isOutputSaid` says that problem.yaml has the output validator's own arguments for all cases. */
export async function writeData(
  writing: Writing,
  groups: readonly PlannedGroup[],
  validators: Validators,
  isOutputSaid: boolean,
): Promise<PlacedCase[]> {
  const { problem, format, files, remark } = writing;
  const isLegacy = format === "legacy";
  const hasArgs = writing.cases.some(({ rules }) => rules.args?.length);
  const keysOf = ({ rules }: TestCase, worth: Worth | readonly [] = []): object => {
    const { input, output } = validators.argumentsOf(rules);
    return {
      ...argumentKeys(writing, { input, output: [...(isOutputSaid ? [] : output), ...worth.map(String)] }),
      ...(hasArgs && { args: rules.args ?? [] }),
    };
  };
  // In legacy, a key that is left out is inherited, so one that a group above has must be emptied.
  const inherited = new Map<string, object>();
  const putSettings = (folder: string, scoring: object, keys: object): void => {
    const above = isLegacy ? inherited.get(dirname(folder)) : {};
    const own = { ...mapValues({ ...above }, () => ""), ...withoutEmpty(keys) };
    inherited.set(folder, own);
    putYaml(writing, join(folder, isLegacy ? "testdata.yaml" : "test_group.yaml"), { ...scoring, ...own });
  };
  const placed: PlacedCase[] = [];
  for (const [name, path] of Object.entries(problem.checking.include ?? {}))
    files.set(`include/default/${name}`, path);
  for (const { folder, cases, scoring, worth, members = cases } of groups) {
    const usual = cases.length > 0 ? keysOf(cases[0], worth) : {};
    const places = new Map(members.map((member, at) => [member, at]));
    putSettings(join("data", folder), scoring, usual);
    for (const testCase of cases) {
      const name = testCase.name.replace(/^(cases|generated)\/(secret\/)?/, "").replaceAll("/", "-");
      let path = join("data", folder, numbered(places.get(testCase)!, members.length, name));
      const keys = keysOf(testCase, worth);
      if (JSON.stringify(keys) !== JSON.stringify(usual)) {
        // Legacy has arguments only for groups.
        if (!isLegacy) putYaml(writing, `${path}.yaml`, keys);
        else if (folder === "sample")
          remark(testCase.name, "legacy gives it the validators' arguments of the first case in its group");
        else {
          putSettings(path, passingOn(scoring), keys);
          path = join(path, basename(path));
        }
      }
      files
        .set(`${path}.in`, bodyOf(writing, testCase.input))
        .set(`${path}.ans`, bodyOf(writing, await answerOf(writing, testCase)));
      for (const [file, source] of ownFilesOf(problem, testCase)) files.set(`${path}.files/${file}`, source);
      placed.push({ name: testCase.name, path: path.slice("data/".length) });
    }
  }
  remarkOnOrder(writing, placed);
  return placed;
}
