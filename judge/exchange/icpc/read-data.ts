import { dirname } from "node:path";
import * as z from "zod/mini";
import { groupBy, memoised } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import { parsed } from "../../core/schema.ts";
import { warn } from "../../grade/services.ts";
import { pathPrefixes } from "../../store/paths.ts";
import { readYaml } from "./package-yaml.ts";
import { legacyScores } from "./read-metadata.ts";
import type { IcpcReading } from "./reading.ts";

const GENERATE = "with BAPCtools' bt generate";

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
  ...legacyScores,
});

export type GroupSettings = z.output<typeof settingsSchema>;

export interface PackageCase {
  /** It is a path such as data/secret/small/01. */
  readonly path: string;
  /** What reports call it. */
  readonly name: string;
  /** Its own settings override those of the folders above it. */
  readonly settings: GroupSettings;
  /** The folder of files that it gives programs, which is at the same path beside problem.yaml. */
  readonly files: string | undefined;
}

export interface TestData {
  readonly cases: readonly PackageCase[];
  /** A folder's own settings, and those over what it inherits. */
  readonly own: (folder: string) => GroupSettings;
  readonly inherited: (folder: string) => GroupSettings;
}

/** The flags go by their newer names, so that either name replaces a parent's. */
function readSettings(reading: IcpcReading, file: string): GroupSettings {
  const {
    input_validator_flags: input,
    output_validator_flags: output,
    ...rest
  } = readYaml(reading, file, settingsSchema);
  return {
    ...(input !== undefined && { input_validator_args: input }),
    ...(output !== undefined && { output_validator_args: output }),
    ...rest,
  };
}

function groupSettings(reading: IcpcReading, folder: string): GroupSettings {
  const file = reading.tree.has(`${folder}/test_group.yaml`) ? "test_group.yaml" : "testdata.yaml";
  const { scoring, ...settings } = readSettings(reading, `${folder}/${file}`);
  // Drafts keep these three below one key.
  return {
    max_score: scoring?.score,
    score_aggregation: scoring?.aggregation,
    require_pass: scoring?.require_pass,
    ...settings,
  };
}

/** Adds the samples and the secret cases to the draft. */
export function readTestData(reading: IcpcReading): TestData {
  const { tree, draft, isInteractive, passes } = reading;
  const own = memoised((folder: string) => groupSettings(reading, folder));
  const inherited = (folder: string): GroupSettings =>
    Object.assign({}, ...pathPrefixes(folder).map(own), reading.grading) as GroupSettings;

  const data = [...tree.below("data/sample"), ...tree.below("data/secret")];
  const given = groupBy(data, (file) =>
    pathPrefixes(dirname(file)).find(
      (way) => way.endsWith(".files") && tree.has(way.replace(/files$/, "in")),
    ),
  );
  const cases = (given.get(undefined) ?? [])
    .filter((file) => file.endsWith(".in"))
    .map((input): PackageCase => {
      const path = input.slice(0, -".in".length);
      const settings = {
        ...inherited(dirname(path)),
        ...(tree.has(`${path}.yaml`) && readSettings(reading, `${path}.yaml`)),
      };
      const files = given.has(`${path}.files`) ? `${path}.files` : undefined;
      for (const file of given.get(`${path}.files`) ?? []) draft.add("problems", file, tree.use(file));
      const answer = tree.has(`${path}.ans`) ? tree.use(`${path}.ans`) : undefined;
      if (answer === undefined && !isInteractive && !passes)
        throw new UsageError(`${input} has no answer.\nAdd ${path}.ans to the package, or remove the case.`);
      const add = path.startsWith("data/sample/") ? "addSample" : "addCase";
      return { path, settings, files, name: draft[add](path.slice("data/".length), tree.use(input), answer) };
    });
  const isUnmade = tree.has("generators/generators.yaml");
  if (cases.length === 0)
    throw new UsageError(
      `The package has no cases.\n${isUnmade ? `Make them first, ${GENERATE}.` : "They belong in data/sample/ and data/secret/, as .in and .ans files."}`,
    );
  if (cases.every(({ path }) => path.startsWith("data/sample/")))
    warn(
      reading.services,
      `The package has samples and no other case, so a wrong solution may well pass.\n${isUnmade ? `Make the others first, ${GENERATE}.` : "Its data/secret/ may have been kept back."}`,
    );
  return { cases, own, inherited };
}
