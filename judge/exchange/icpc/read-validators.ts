import { basename } from "node:path";
import { cleanText } from "../../core/clean-text.ts";
import { groupBy } from "../../core/collections.ts";
import { errorMessage, UsageError } from "../../core/errors.ts";
import { warn } from "../../grade/services.ts";
import type { Language } from "../../program/languages.ts";
import { fileSource, hashFile } from "../../store/files.ts";
import { hashChunks } from "../../store/hash.ts";
import { stemOf } from "../../store/paths.ts";
import { checkerFromFlags } from "./default-validator.ts";
import { SCRIPT_MARK, wordsOf } from "./format.ts";
import { caseGlobs, type GroupSettings, type PackageCase } from "./read-data.ts";
import { languageAt, leaveOut, startOf, withConstants, type Reading } from "./reading.ts";

interface PackageTool {
  readonly run: string;
  readonly protocol: string | undefined;
}

/** Copies a program to the same path beside problem.yaml. */
function takeTool(reading: Reading, path: string): PackageTool {
  const { tree, draft, remark } = reading;
  for (const file of tree.below(path)) draft.add("problems", file, withConstants(reading, file));
  const mark = tree.has(`${path}/run`) ? startOf(tree.path(`${path}/run`)).split("\n")[1] : undefined;
  if (!mark?.startsWith(SCRIPT_MARK) && ["build", "run"].some((script) => tree.has(`${path}/${script}`)))
    remark(
      path,
      "its build and run scripts are not used; the judge builds and runs its sources in the usual way",
    );
  return { run: path, protocol: mark === `${SCRIPT_MARK} testlib` ? "testlib" : undefined };
}

function missingFor({ services }: Reading, { id }: Language): Promise<string | undefined> {
  return services.toolchains(id).then(() => undefined, errorMessage);
}

async function inputValidators(reading: Reading): Promise<PackageTool[]> {
  const tools: PackageTool[] = [];
  for (const path of ["input_validators", "input_format_validators"].flatMap((folder) =>
    reading.tree.children(folder),
  )) {
    const language = languageAt(reading, path);
    const trouble = typeof language === "string" ? `${language}.` : await missingFor(reading, language);
    if (trouble !== undefined) warn(reading.services, `Cases are not checked by ${path}: ${trouble}`);
    if (typeof language === "string") leaveOut(reading, path, language);
    else tools.push(takeTool(reading, path));
  }
  return tools;
}

function outputValidatorPaths({ tree, validation, passes }: Reading): string[] {
  if (validation[0] === "default" && !passes) return [];
  const inner = tree.children("output_validator");
  // Drafts of the newer version keep the program in a folder of its own.
  if (inner.length > 0) return inner.length === 1 ? inner : ["output_validator"];
  return tree.children("output_validators");
}

async function outputValidator(reading: Reading): Promise<PackageTool | undefined> {
  const paths = outputValidatorPaths(reading);
  if (paths.length === 0 && !reading.isInteractive && !reading.passes && reading.validation[0] !== "custom")
    return undefined;
  if (paths.length !== 1) {
    throw new UsageError(
      `The package needs one output validator, and has ${paths.join(" and ") || "none"}.\nVerdicts depend on it, so nothing is imported.`,
    );
  }
  const language = languageAt(reading, paths[0]);
  const trouble =
    typeof language === "string"
      ? `${language}.\nA language can be added in judge.yaml.`
      : await missingFor(reading, language);
  if (trouble !== undefined)
    throw new UsageError(`Verdicts depend on ${paths[0]}, which cannot be run: ${trouble}`);
  return takeTool(reading, paths[0]);
}

/** Arguments are for every validator, for those named as keys, or for the one in { name, flags }. */
function argumentsFor(written: GroupSettings["input_validator_args"] = [], tool?: PackageTool): string[] {
  if (typeof written === "string") return wordsOf(written);
  if (Array.isArray(written)) return written;
  const names = tool ? [basename(tool.run), stemOf(tool.run)] : [];
  if (typeof written.name === "string")
    return !tool || names.includes(written.name) ? argumentsFor(written.flags) : [];
  return argumentsFor(Object.entries(written).find(([name]) => names.includes(name))?.[1]);
}

/** The judge reads every answer as the format says that it must be written, which shows only where spaces count. */
function remarkOnLineEnds({ tree, remark }: Reading, answer: string): void {
  if (hashChunks(cleanText(fileSource(tree.path(answer)), answer)) !== hashFile(tree.path(answer)))
    remark(answer, "it is read with LF line ends and a final newline, which outputs must then have too");
}

/** problem.yaml's `checker` or `interactor`, `validator`, and `overrides` for the cases that differ. */
export async function readChecking(reading: Reading, cases: readonly PackageCase[]): Promise<object> {
  const validators = await inputValidators(reading);
  const judge = await outputValidator(reading);
  const called = (tool: PackageTool, args: string[]): object => ({
    ...tool,
    args: args.length > 0 ? args : undefined,
  });
  const checkingOf = ({ path, settings }: PackageCase): Record<string, unknown> => {
    const flags = [
      ...reading.validatorFlags,
      ...argumentsFor(settings.output_validator_args ?? settings.output_validator_flags, judge),
    ];
    if (!judge && flags.includes("space_change_sensitive")) remarkOnLineEnds(reading, `${path}.ans`);
    const inputArguments = settings.input_validator_args ?? settings.input_validator_flags;
    return {
      [reading.isInteractive ? "interactor" : "checker"]: judge
        ? called(judge, flags)
        : checkerFromFlags(flags, reading.format !== "legacy"),
      validator:
        validators.length > 0
          ? validators.map((tool) => called(tool, argumentsFor(inputArguments, tool)))
          : undefined,
    };
  };
  const [usual, ...others] = [
    ...groupBy(cases, (each) => JSON.stringify(checkingOf(each))).values(),
  ].toSorted((a, b) => b.length - a.length);
  const base = checkingOf(usual[0]);
  const names = cases.map(({ name }) => name);
  const overrides = others.map((group) => {
    const changes = Object.entries(checkingOf(group[0])).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(base[key]),
    );
    return { cases: caseGlobs(group, names), ...Object.fromEntries(changes) };
  });
  return { ...base, overrides: overrides.length > 0 ? overrides : undefined };
}
