import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { describeArguments } from "../input/arguments/index.ts";
import { describeInput } from "../input/describe.ts";
import { ATTACK_NAMES } from "../input/model/attack-names.ts";
import type { Warn } from "../input/model/context.ts";
import type { Description } from "../input/model/description.ts";
import { hashValue } from "../store/hash.ts";
import { checkingKeysOf } from "./checking.ts";
import { expectationsOf } from "./expectations.ts";
import { groupsOf, refuseUncheckedPasses } from "./groups.ts";
import { refuseUnknownProblem, typedId } from "./ids.ts";
import { warnAt, type LoadContext } from "./load-context.ts";
import { DEFAULT_LIMITS, type Problem } from "./problem.ts";
import { guardSamples } from "./sample-guard.ts";
import { SPEC_VERSION, specSchema, type Spec } from "./schema.ts";
import { signatureOf } from "./signature.ts";
import { subtasksOf } from "./subtasks.ts";
import type { Workspace } from "./workspace.ts";
import { NOT_UTF8, UNREADABLE, YamlFile } from "./yaml-file.ts";

const MEASURING_MS = 60_000;

function inputOf(context: LoadContext): Description | undefined {
  const { spec, signature } = context;
  if (!spec.input) return undefined;
  const warn: Warn = (path, message) => warnAt(path, context, message);
  return signature
    ? describeArguments(spec.input, signature, ["input"], warn)
    : describeInput(spec.input, ["input"], warn);
}

function skippedAttacksOf({ skipAttacks = [] }: Spec): string[] {
  return skipAttacks.flatMap((glob, at) => {
    const names = ATTACK_NAMES.filter(globMatcher([glob]));
    if (names.length > 0) return names;
    throw new ValueError(
      ["skipAttacks", at],
      `There is no attack called ${quote(glob)}. ${suggestName(glob, ATTACK_NAMES)}`,
    );
  });
}

function problemOf(id: string, context: LoadContext): Problem {
  const { spec, file, signature } = context;
  const input = inputOf(context);
  for (const key of ["title", "source", "author", "rightsOwner"] as const)
    if (String(spec[key]).includes(UNREADABLE)) warnAt([key], context, NOT_UTF8);
  const { time, memory, output } = spec.limits ?? {};
  const isRule = typeof time === "object";
  const problem: Problem = {
    id,
    title: spec.title ?? id,
    source: spec.source,
    authors: [spec.author ?? []].flat(),
    license: spec.license,
    rightsOwner: spec.rightsOwner,
    file: file.name,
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
    ...checkingKeysOf(context),
    signature,
    input,
    unread: spec.unread ?? [],
    writtenInput: spec.input,
    isTidied: spec.tidy ?? true,
    inputHash: hashValue([spec.input, signature, spec.tidy]),
    samples: (spec.samples ?? []).map((sample, index) => ({
      ...sample,
      inputPlace: file.textPlace(["samples", index, "input"]),
      outputPlace: file.textPlace(["samples", index, "output"]),
    })),
    groups: groupsOf(context, input),
    skippedAttacks: skippedAttacksOf(spec),
    order: spec.order ?? "kinds",
    cppFallback: spec.cppFallback,
    subtasks: subtasksOf(context, input),
    expectations: expectationsOf(context),
    warnings: context.warnings,
  };
  refuseUncheckedPasses(problem);
  return problem;
}

/** These load a problem as it would be, and not as it is. */
export interface Supposing {
  /** It stands for the text of problem.yaml. */
  readonly text?: string;
  readonly change?: (spec: Spec) => Spec;
}

export function loadProblem(workspace: Workspace, typed: string, { text, change }: Supposing = {}): Problem {
  const id = typedId(typed);
  refuseUnknownProblem(workspace, id);
  const path = workspace.specFile(id);
  const name = workspace.show(path);
  const file = new YamlFile(text ?? YamlFile.readText(path, name), name);
  guardSamples(file);
  const misplaced = workspace.misplacedSpec(id);
  const warnings =
    misplaced === undefined
      ? []
      : [`${workspace.show(misplaced)} is not read, since problem.yaml is beside it.`];
  const folder = workspace.problemFolder(id);
  const data = file.versionedData(specSchema, SPEC_VERSION);
  return file.interpret(
    specSchema,
    (written) => {
      const spec = change?.(written) ?? written;
      return problemOf(id, {
        folder,
        file,
        spec,
        signature: signatureOf(spec, workspace.casesFolder(id)),
        warnings,
      });
    },
    data,
  );
}
