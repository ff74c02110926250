import { dirname } from "node:path";
import * as z from "zod/mini";
import { memoised } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import { amount, parsed } from "../../core/schema.ts";
import { covering, pathPrefixes } from "../../store/paths.ts";
import { readYaml } from "./package-yaml.ts";
import type { Reading } from "./reading.ts";

const text = z.optional(z.string());
const words = z.union([z.string(), z.array(z.string())]);
const validatorArguments = z.optional(z.union([...words.def.options, z.record(z.string(), words)]));
const aggregation = z.optional(z.enum(["pass-fail", "sum", "min"]));
const score = z.optional(
  parsed("", "a score or unbounded", (typed) => {
    const value = typed === "unbounded" ? Infinity : (parseDecimal(typed) ?? -1);
    return value >= 0 ? value : undefined;
  }),
);

// Drafts of the newer version mix the keys of both, so either file may have any of them.
const settingsSchema = z.object({
  args: z.optional(words),
  input_validator_args: validatorArguments,
  input_validator_flags: validatorArguments,
  output_validator_args: validatorArguments,
  output_validator_flags: validatorArguments,
  max_score: score,
  score_aggregation: aggregation,
  require_pass: z.optional(words),
  scoring: z.optional(z.object({ score, aggregation, require_pass: z.optional(words) })),
  on_reject: z.optional(z.enum(["break", "continue"])),
  grading: text,
  grader_flags: text,
  accept_score: z.optional(amount("", "1")),
  range: text,
});

export type GroupSettings = z.output<typeof settingsSchema>;

export interface PackageCase {
  /** Such as data/secret/small/01. */
  readonly path: string;
  /** What reports call it. */
  readonly name: string;
  /** Its own, over those of the folders above it. */
  readonly settings: GroupSettings;
}

export interface TestData {
  readonly cases: readonly PackageCase[];
  /** A folder's own settings, and those over what it inherits. */
  readonly own: (folder: string) => GroupSettings;
  readonly inherited: (folder: string) => GroupSettings;
}

function groupSettings(reading: Reading, folder: string): GroupSettings {
  const file = reading.tree.has(`${folder}/test_group.yaml`) ? "test_group.yaml" : "testdata.yaml";
  const { scoring, ...settings } = readYaml(reading, `${folder}/${file}`, settingsSchema);
  // Drafts keep these three below one key.
  return {
    max_score: scoring?.score,
    score_aggregation: scoring?.aggregation,
    require_pass: scoring?.require_pass,
    ...settings,
  };
}

/** Adds the samples and the secret cases to the draft. */
export function readTestData(reading: Reading): TestData {
  const { tree, draft, isInteractive, passes } = reading;
  const own = memoised((folder: string) => groupSettings(reading, folder));
  const inherited = (folder: string): GroupSettings =>
    Object.assign({}, ...pathPrefixes(folder).map(own)) as GroupSettings;

  const data = [...tree.below("data/sample"), ...tree.below("data/secret")];
  const given = data.find((file) => file.includes(".files/"));
  const cases = data
    .filter((file) => file.endsWith(".in"))
    .map((input): PackageCase => {
      const path = input.slice(0, -".in".length);
      const settings = {
        ...inherited(dirname(path)),
        ...(tree.has(`${path}.yaml`) && readYaml(reading, `${path}.yaml`, settingsSchema)),
      };
      if (given !== undefined || (settings.args ?? []).length > 0)
        throw new UsageError(
          `${given ?? input} gives solutions files or arguments.\nThe judge gives them only stdin, so their verdicts would be wrong.`,
        );
      const answer = tree.has(`${path}.ans`) ? tree.use(`${path}.ans`) : undefined;
      if (answer === undefined && !isInteractive && !passes)
        throw new UsageError(`${input} has no answer.\nAdd ${path}.ans to the package, or remove the case.`);
      const add = path.startsWith("data/sample/") ? "addSample" : "addCase";
      return { path, settings, name: draft[add](path.slice("data/".length), tree.use(input), answer) };
    });
  if (cases.length === 0)
    throw new UsageError(
      "The package has no cases.\nThey belong in data/sample/ and data/secret/, as .in and .ans files.",
    );
  return { cases, own, inherited };
}

/** Globs that match these cases and no others. */
export function caseGlobs(cases: readonly PackageCase[], all: readonly string[]): string[] {
  const names = cases.map(({ name }) => name);
  // Cases that are added later lie in cases/ too, and a bare "sample" would match a folder of that name anywhere.
  return covering(names, [...all, "cases/"]).map((path) => (path === "sample" ? "sample/*" : path));
}
