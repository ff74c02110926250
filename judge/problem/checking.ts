// The keys of problem.yaml that say how cases and outputs are checked.
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import type { Override, Problem, Tool } from "./problem.ts";
import type { Spec, WrittenOverride, WrittenTool } from "./schema.ts";
import type { YamlFile } from "./yaml-file.ts";

export interface Loading {
  readonly folder: string;
  readonly file: YamlFile;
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
  return { path: program, args: written.args ?? [], protocol: written.protocol ?? "icpc" };
}

export function checkerOf(
  written: Spec["checker"] = "tokens",
  path: KeyPath,
  loading: Loading,
): Problem["checker"] {
  if (typeof written === "string") return { mode: written, ignoreCase: false };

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
  if (absolute === undefined && relative === undefined) return { mode, ignoreCase };
  if ((relative ?? 0) >= LOOSE_TOLERANCE) {
    warnAt(
      [...path, "tolerance"],
      loading,
      `with a tolerance of ${relative}, almost anything would pass. Is it meant to be like 1e-6?`,
    );
  }
  return {
    mode,
    ignoreCase,
    tolerance: { absolute: absolute ?? 0, relative: relative ?? 0, exponents, ...(integers && { integers }) },
  };
}

export function validatorsOf(written: Spec["validator"] = [], path: KeyPath, loading: Loading): Tool[] {
  return Array.isArray(written)
    ? written.map((each, index) => toolOf(each, [...path, index], loading))
    : [toolOf(written, path, loading)];
}

export function overrideOf(written: WrittenOverride, path: KeyPath, spec: Spec, loading: Loading): Override {
  const { cases, checker, interactor, validator } = written;
  if (interactor && !spec.interactor)
    throw new ValueError(
      [...path, "interactor"],
      "Only an interactive problem has an interactor to override.",
    );
  const matchers = [cases].flat().map(globMatcher);
  return {
    matches: (name) => matchers.some((matches) => matches(name)),
    changes: {
      ...(checker && { checker: checkerOf(checker, [...path, "checker"], loading) }),
      ...(interactor && { interactor: toolOf(interactor, [...path, "interactor"], loading) }),
      ...(validator && { validators: validatorsOf(validator, [...path, "validator"], loading) }),
    },
  };
}

export function warnOfIdleChecker({ checker, interactor }: Spec, loading: Loading): void {
  if (!interactor || interactor.protocol === "testlib" || typeof checker !== "object" || !checker.run) return;
  warnAt(
    ["checker"],
    loading,
    `the checker is never run, since the interactor alone rules. Remove one of them.`,
  );
}
