import { basename, extname } from "node:path";
import { cleanText } from "../../core/clean-text.ts";
import { UsageError } from "../../core/errors.ts";
import { warn } from "../../grade/services.ts";
import { SCRIPTS } from "../../problem/tools.ts";
import { CHECKTESTDATA } from "../../program/tool-languages.ts";
import { fileSource, hashFile } from "../../store/files.ts";
import { hashChunks } from "../../store/hash.ts";
import { stemOf } from "../../store/paths.ts";
import { withOverrides, withoutEmptyLists } from "../case-rules.ts";
import { missingFor, mustRun } from "../package-programs.ts";
import { checkerFromFlags } from "./default-validator.ts";
import { wordsOf } from "./format.ts";
import type { GroupSettings, PackageCase } from "./read-data.ts";
import { takeTool, toolAt, type PackageTool } from "./read-tool.ts";
import type { IcpcReading } from "./reading.ts";

type WrittenArguments = GroupSettings["input_validator_args"];

const NO_CHECKTESTDATA = "checktestdata is not installed; install it, and import again";

async function inputValidators(reading: IcpcReading): Promise<PackageTool[]> {
  const { services, tree, draft } = reading;
  const tools: PackageTool[] = [];
  for (const path of ["input_validators", "input_format_validators"].flatMap((folder) =>
    tree.children(folder),
  )) {
    const entry = toolAt(reading, path);
    const missing = typeof entry === "string" ? undefined : await missingFor(services, entry);
    const isScriptAlone =
      typeof entry !== "string" && entry.language === CHECKTESTDATA && missing !== undefined;
    const reason = typeof entry === "string" ? entry : isScriptAlone ? NO_CHECKTESTDATA : undefined;
    const trouble = reason === undefined ? missing : `${reason}.`;
    if (trouble !== undefined) warn(services, `Cases are not checked by ${path}: ${trouble}`);
    if (reason === undefined) tools.push(takeTool(reading, path));
    else draft.leaveOut(tree, path, reason);
  }
  return tools;
}

function outputValidatorPaths({ tree, validation, passes }: IcpcReading): string[] {
  if (validation[0] === "default" && !passes) return [];
  const inner = tree.children("output_validator");
  if (inner.length === 0) return tree.children("output_validators");
  // Drafts of the newer version keep the program in a folder of its own.
  return inner.length === 1 && !SCRIPTS.includes(basename(inner[0])) ? inner : ["output_validator"];
}

async function outputValidators(reading: IcpcReading): Promise<PackageTool[]> {
  const paths = outputValidatorPaths(reading);
  if (paths.length === 0 && (reading.isInteractive || reading.passes || reading.validation[0] === "custom"))
    throw new UsageError(
      "The package needs an output validator, and has none.\nVerdicts depend on it, so nothing is imported.",
    );
  for (const path of paths) await mustRun(reading.services, path, toolAt(reading, path));
  return paths.map((path) => takeTool(reading, path));
}

const isCalled = ({ run }: PackageTool, name: unknown): boolean =>
  name === basename(run) || name === stemOf(run);

/** Arguments are for every validator, for those named as keys, or for the one in { name, flags }. */
function argumentsFor(written: WrittenArguments = [], tool?: PackageTool): string[] {
  if (typeof written === "string") return wordsOf(written);
  if (Array.isArray(written)) return written;
  if (typeof written.name === "string")
    return !tool || isCalled(tool, written.name) ? argumentsFor(written.flags) : [];
  return argumentsFor(Object.entries(written).find(([name]) => tool && isCalled(tool, name))?.[1]);
}

/** The judge reads every answer as the format says that it must be written, which shows only where spaces count. */
function remarkOnLineEnds({ tree, remark }: IcpcReading, answer: string): void {
  if (hashChunks(cleanText(fileSource(tree.path(answer)), answer)) !== hashFile(tree.path(answer)))
    remark(answer, "it is read with LF line ends and a final newline, which outputs must then have too");
}

function called(tool: PackageTool, args: readonly string[], files?: string): object {
  return withoutEmptyLists({ ...tool, args, include: [tool.include ?? [], files ?? []].flat() });
}

function judgeOfCase(
  reading: IcpcReading,
  all: readonly PackageTool[],
  { path, settings }: PackageCase,
): object {
  const { validatorFlags, isInteractive, passes, format } = reading;
  const written = settings.output_validator_args;
  if (all.length === 0) {
    const flags = [...validatorFlags, ...argumentsFor(written)];
    if (flags.includes("space_change_sensitive")) remarkOnLineEnds(reading, `${path}.ans`);
    return checkerFromFlags(flags, format !== "legacy");
  }
  // Where there are several, a group may name the one that is for it.
  const name = typeof written === "object" && !Array.isArray(written) ? written.name : written;
  const named = all.length > 1 ? all.filter((tool) => isCalled(tool, name)) : [];
  const tools = (named.length > 0 ? named : all).map((tool) =>
    called(tool, [
      ...validatorFlags,
      ...(named.length > 0 && name === written ? [] : argumentsFor(written, tool)),
    ]),
  );
  if (tools.length > 1 && (isInteractive || passes))
    throw new UsageError(
      `Only one program can ${isInteractive ? "talk to a solution" : "write the next pass's input"}, and the package has ${all.map(({ run }) => run).join(" and ")}.\nRemove all but one of them.`,
    );
  return tools.length === 1 ? tools[0] : tools;
}

/**
 * problem.yaml's `checker` or `interactor`, `validator`, `args` and `include`, and `overrides` for the cases that
 * differ. `included` is what solutions are given on every case.
 */
export async function readChecking(
  reading: IcpcReading,
  cases: readonly PackageCase[],
  included: readonly string[],
): Promise<object> {
  const validators = await inputValidators(reading);
  const judges = await outputValidators(reading);
  const keysOf = (each: PackageCase): Record<string, unknown> => {
    const { settings, files } = each;
    const args = argumentsFor(settings.args);
    return {
      [reading.isInteractive ? "interactor" : "checker"]: judgeOfCase(reading, judges, each),
      validator: validators.map((tool) =>
        CHECKTESTDATA.extensions.includes(extname(tool.run))
          ? tool
          : called(tool, [...argumentsFor(settings.input_validator_args, tool), ...args], files),
      ),
      args,
      include: [...included, files ?? []].flat(),
    };
  };
  // A case that is added later has no files but the common ones.
  return withOverrides(cases, keysOf, { include: included });
}
