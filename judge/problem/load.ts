import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { MIB } from "../core/units.ts";
import { EARNED_VERDICTS } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import { describeInput } from "../input/describe.ts";
import type { Description } from "../input/description.ts";
import { narrow } from "../input/narrow.ts";
import { isFile, isFolder } from "../store/files.ts";
import { hashValue } from "../store/hash.ts";
import type { Expectation, Group, Override, Problem, Tool } from "./problem.ts";
import { guardSamples } from "./sample-guard.ts";
import {
  SPEC_VERSION,
  specSchema,
  type Spec,
  type WrittenGroup,
  type WrittenOverride,
  type WrittenTool,
} from "./schema.ts";
import { subtasksOf } from "./subtasks.ts";
import type { Workspace } from "./workspace.ts";
import { YamlFile } from "./yaml-file.ts";

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

const LOOSE_TOLERANCE = 1;
const MEASURING_MS = 60_000;

interface Loading {
  readonly folder: string;
  readonly file: YamlFile;
  readonly warnings: string[];
}

function toolOf(written: WrittenTool, path: KeyPath, { folder }: Loading): Tool {
  const program = resolve(folder, written.run);
  if (!existsSync(program) || program === folder) {
    const beside = readdirSync(folder).filter((name) => !/\.(md|yaml)$/.test(name));
    const advice = beside.length > 0 ? ` ${suggestName(written.run, beside)}` : "";
    throw new ValueError([...path, "run"], `There is no ${quote(written.run)} beside problem.yaml.${advice}`);
  }
  return { path: program, args: written.args ?? [], protocol: written.protocol ?? "icpc" };
}

function checkerOf(written: Spec["checker"] = "tokens", path: KeyPath, loading: Loading): Problem["checker"] {
  if (typeof written === "string") return { mode: written, ignoreCase: false };
  const { file, warnings } = loading;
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
  const { mode = "tokens", ignoreCase = false, tolerance, exponents = false } = written;
  const { absoluteTolerance: absolute = tolerance, relativeTolerance: relative = tolerance } = written;
  if (absolute === undefined && relative === undefined) return { mode, ignoreCase };
  if ((relative ?? 0) >= LOOSE_TOLERANCE) {
    const { file: name, line } = file.place([...path, "tolerance"]);
    warnings.push(
      `${name}:${line}: with a tolerance of ${relative}, almost anything would pass. Is it meant to be like 1e-6?`,
    );
  }
  return { mode, ignoreCase, tolerance: { absolute: absolute ?? 0, relative: relative ?? 0, exponents } };
}

function validatorsOf(written: Spec["validator"] = [], path: KeyPath, loading: Loading): Tool[] {
  return Array.isArray(written)
    ? written.map((each, index) => toolOf(each, [...path, index], loading))
    : [toolOf(written, path, loading)];
}

function overrideOf(written: WrittenOverride, path: KeyPath, spec: Spec, loading: Loading): Override {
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

function groupOf(
  written: WrittenGroup,
  path: KeyPath,
  input: Description | undefined,
  loading: Loading,
): Group {
  const { name, count = 1, run, args, with: bounds } = written;
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.+ -]*$/u.test(name)) {
    throw new ValueError(
      [...path, "name"],
      `${quote(name)} cannot name cases. Use letters, digits, - and _.`,
    );
  }
  const common = { name, count, place: loading.file.place(path) };
  if (run !== undefined) {
    if (bounds)
      throw new ValueError([...path, "with"], "with narrows what is drawn from input. A program takes args.");
    return { ...common, program: toolOf({ run, args }, path, loading) };
  }
  if (args) throw new ValueError([...path, "args"], "args are for a program. Name one with run.");
  if (!input)
    throw new ValueError(
      path,
      `The group ${quote(name)} needs run: <a generator>, or an input: to draw from.`,
    );
  return { ...common, bounds: bounds ?? {}, description: narrow(input, bounds ?? {}, [...path, "with"]) };
}

function groupsOf(
  written: readonly WrittenGroup[],
  input: Description | undefined,
  loading: Loading,
): Group[] {
  return written.map((group, index) => {
    if (written.findIndex(({ name }) => name === group.name) < index) {
      throw new ValueError(
        ["generated", index, "name"],
        `There is a group called ${quote(group.name)} already.`,
      );
    }
    return groupOf(group, ["generated", index], input, loading);
  });
}

function expectationsOf(written: NonNullable<Spec["expect"]>, file: YamlFile): Expectation[] {
  return Object.entries(written).map(([name, value]) => {
    const { verdict, score } =
      typeof value === "string" || Array.isArray(value) ? { verdict: value, score: undefined } : value;
    // A score alone says nothing of how the other points are lost.
    const verdicts = [verdict ?? (score ? EARNED_VERDICTS.filter((earned) => earned !== "CE") : [])].flat();
    if (verdicts.length === 0)
      throw new ValueError(["expect", name], "Name a verdict, such as WA, or a score.");
    return { name, verdicts, score, place: file.place(["expect", name]) };
  });
}

function problemOf(id: string, spec: Spec, loading: Loading): Omit<Problem, "file"> {
  const { file } = loading;
  const input = spec.input && describeInput(spec.input);
  const { time, memory, output } = spec.limits ?? {};
  const isRule = typeof time === "object";
  return {
    id,
    title: spec.title ?? id,
    source: spec.source,
    limits: {
      timeMs: isRule ? MEASURING_MS : (time ?? DEFAULT_LIMITS.timeMs),
      memoryBytes: memory ?? DEFAULT_LIMITS.memoryBytes,
      outputBytes: output ?? DEFAULT_LIMITS.outputBytes,
    },
    timeRule: isRule
      ? {
          from: [time.from].flat(),
          times: time.times,
          stepMs: time.step ?? 1000,
          place: file.place(["limits", "time"]),
        }
      : undefined,
    reference:
      spec.reference === undefined ? undefined : { name: spec.reference, place: file.place(["reference"]) },
    checker: checkerOf(spec.checker, ["checker"], loading),
    interactor: spec.interactor && toolOf(spec.interactor, ["interactor"], loading),
    input,
    writtenInput: spec.input,
    inputHash: hashValue([spec.input]),
    validators: validatorsOf(spec.validator, ["validator"], loading),
    overrides: (spec.overrides ?? []).map((written, index) =>
      overrideOf(written, ["overrides", index], spec, loading),
    ),
    samples: (spec.samples ?? []).map((sample, index) => ({
      input: sample.input,
      output: sample.output,
      inputPlace: file.textPlace(["samples", index, "input"]),
      outputPlace: file.textPlace(["samples", index, "output"]),
    })),
    groups: groupsOf(spec.generated ?? [], input, loading),
    subtasks: subtasksOf(spec.subtasks ?? [], input, file),
    expectations: expectationsOf(spec.expect ?? {}, file),
    warnings: loading.warnings,
  };
}

function unknownProblem(workspace: Workspace, id: string): UsageError {
  const folder = workspace.problemFolder(id);
  if (/^[^./][^/]*$/.test(id) && isFolder(folder)) {
    const advice = isFile(join(folder, "problem.yml"))
      ? "Rename problem.yml to that."
      : "An empty one is enough to start with.";
    return new UsageError(`${workspace.show(folder)} has no problem.yaml.\n${advice}`);
  }
  const ids = workspace.problemIds();
  const advice = ids.length > 0 ? suggestName(id, ids) : "Make one with: judge new <id>";
  return new UsageError(`There is no problem called ${quote(id)}.\n${advice}`);
}

/** `typed` is an id, or the problem's folder as a shell completes it. */
export function loadProblem(workspace: Workspace, typed: string): Problem {
  const id = typed.replace(/^(\.\/)?problems\/(?=.)|\/$/g, "");
  const path = workspace.specFile(id);
  if (/^\.|\/|^$/.test(id) || !isFile(path)) throw unknownProblem(workspace, id);
  const file = YamlFile.read(path, workspace.show(path));
  guardSamples(file);
  const loading = { folder: workspace.problemFolder(id), file, warnings: [] };
  return {
    ...file.interpret(
      specSchema,
      (spec) => problemOf(id, spec, loading),
      file.versionedData(SPEC_VERSION, Object.keys(specSchema.shape)),
    ),
    file: workspace.show(path),
  };
}
