// The keys of problem.yaml that say how cases and outputs are checked.
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import type { Override, Problem } from "./problem.ts";
import type { Checker, Checking, Tool } from "./rules.ts";
import type { Spec, WrittenTool } from "./schema.ts";
import type { YamlFile } from "./yaml-file.ts";

export interface Loading {
  readonly folder: string;
  readonly file: YamlFile;
  readonly spec: Spec;
  readonly warnings: string[];
}

const LOOSE_TOLERANCE = 1;

function warnAt(path: KeyPath, { file, warnings }: Loading, message: string): void {
  const { file: name, line } = file.place(path);
  warnings.push(`${name}:${line}: ${message}`);
}

export function toolOf(written: WrittenTool, path: KeyPath, { folder }: Loading): Tool {
  const program = resolve(folder, written.run);
  if (!existsSync(program) || program === folder) {
    const beside = readdirSync(folder).filter((name) => !/\.(md|yaml)$/.test(name));
    const advice = beside.length > 0 ? ` ${suggestName(written.run, beside)}` : "";
    throw new ValueError([...path, "run"], `There is no ${quote(written.run)} beside problem.yaml.${advice}`);
  }
  return { kind: "program", path: program, args: written.args ?? [], protocol: written.protocol ?? "icpc" };
}

function checkerOf(written: Spec["checker"] = "tokens", path: KeyPath, loading: Loading): Checker {
  if (typeof written === "string") return { kind: "comparison", mode: written, ignoreCase: false };

  const { run } = written;
  const misfit = Object.keys(written).find(
    (key) => ["run", "args", "protocol"].includes(key) !== (run !== undefined),
  );
  if (misfit)
    throw new ValueError(
      [...path, misfit],
      `${misfit} ${run === undefined ? "needs" : "does not go with"} run: a checker is a program, or a way of comparing.`,
    );
  if (run !== undefined) return toolOf({ ...written, run }, path, loading);
  const { mode = "tokens", ignoreCase = false, tolerance, exponents = false, integers } = written;
  const { absoluteTolerance: absolute = tolerance, relativeTolerance: relative = tolerance } = written;
  if (absolute === undefined && relative === undefined) {
    if (exponents || integers)
      warnAt(path, loading, "exponents and integers do nothing without a tolerance.");
    return { kind: "comparison", mode, ignoreCase };
  }
  if ((relative ?? 0) >= LOOSE_TOLERANCE) {
    warnAt(
      [...path, "tolerance"],
      loading,
      `with a tolerance of ${relative}, almost anything would pass. Is it meant to be like 1e-6?`,
    );
  }
  return {
    kind: "comparison",
    mode,
    ignoreCase,
    tolerance: { absolute: absolute ?? 0, relative: relative ?? 0, exponents, ...(integers && { integers }) },
  };
}

function validatorsOf(written: Spec["validator"] = [], path: KeyPath, loading: Loading): Tool[] {
  return Array.isArray(written)
    ? written.map((each, index) => toolOf(each, [...path, index], loading))
    : [toolOf(written, path, loading)];
}

/** The parts that are written at `path`, over those of `base`. */
function checkingOf(
  written: Pick<Spec, "checker" | "interactor" | "validator">,
  path: KeyPath,
  loading: Loading,
  base?: Checking,
): Checking {
  const { files = {}, passes = 1 } = loading.spec;
  const validators =
    base && !written.validator
      ? base.validators
      : validatorsOf(written.validator, [...path, "validator"], loading);
  const checker = written.checker ? checkerOf(written.checker, [...path, "checker"], loading) : base?.checker;
  const inherited = base?.kind === "interactive" ? base.interactor : undefined;
  if (written.interactor && base && !inherited)
    throw new ValueError(
      [...path, "interactor"],
      "Only an interactive problem has an interactor to override.",
    );
  const interactor = written.interactor
    ? toolOf(written.interactor, [...path, "interactor"], loading)
    : inherited;
  if (interactor)
    return {
      kind: "interactive",
      interactor,
      checker: interactor.protocol === "testlib" ? checker : undefined,
      validators,
      passes,
    };
  if (passes > 1 && checker?.kind !== "program")
    throw new ValueError(
      base ? [...path, "checker"] : ["passes"],
      "With passes, the checker must be a program, since it writes the next pass's input.\nName one, as in checker: { run: check.ts }, or an interactor.",
    );
  return { kind: "batch", files, checker: checker ?? checkerOf("tokens", path, loading), validators, passes };
}

export const IDLE_CHECKER =
  "The checker is never run: an interactor in the ICPC protocol rules alone.\nRemove the checker; or, if the interactor uses testlib, give it protocol: testlib.";

export function checkingKeysOf(loading: Loading): Pick<Problem, "checking" | "overrides" | "idleChecker"> {
  const { spec } = loading;
  const { files = {}, interactor, overrides: written = [] } = spec;
  if (interactor && (files.input ?? files.output) !== undefined)
    throw new ValueError(["files"], "files does not go with an interactor, which talks on stdin and stdout.");
  if (files.input !== undefined && files.input === files.output)
    throw new ValueError(["files", "output"], "The input and the output need different names.");
  const checking = checkingOf(spec, [], loading);
  const overrides = written.map((override, at): Override => ({
    matches: globMatcher([override.cases].flat()),
    checking: checkingOf(override, ["overrides", at], loading, checking),
  }));
  const idle: KeyPath[] = written.flatMap(({ checker }, at) =>
    (checker ?? checking.checker) && !overrides[at].checking.checker
      ? [["overrides", at, checker ? "checker" : "interactor"]]
      : [],
  );
  if (spec.checker && !checking.checker) {
    // It only spells out the default, as many a spec does that was made from an example.
    if (spec.checker === "tokens") warnAt(["checker"], loading, IDLE_CHECKER);
    else idle.unshift(["checker"]);
  }
  return { checking, overrides, idleChecker: idle[0] && loading.file.place(idle[0]) };
}
