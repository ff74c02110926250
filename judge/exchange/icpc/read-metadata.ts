import * as z from "zod/mini";
import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import { amount, parsed, whole } from "../../core/schema.ts";
import { formatSize, MIB } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { TOOL_LIMITS } from "../../grade/tools.ts";
import { MOST_PASSES, type Spec } from "../../problem/schema.ts";
import { YamlFile } from "../../problem/yaml-file.ts";
import type { Remarker } from "../remarks.ts";
import { TIME_LIMIT_FILE, type SourceTree } from "../source-tree.ts";
import { DEFAULT_PASSES, USUAL_VALIDATION_MS, wordsOf } from "./format.ts";
import { readYaml } from "./package-yaml.ts";
import { DOMJUDGE_FILE, readIni, remarkOnIni, withIni, type Ini } from "./read-domjudge.ts";
import type { PackageFormat } from "./versions.ts";

const FILE = "problem.yaml";
/** What the format names as a system's usual memory limit, which packages that state none count on. */
const USUAL_MEMORY_MIB = 2048;

const text = z.optional(z.string());
export const positive = z.optional(
  parsed("", "a number above 0 and at most 86400", (typed) => {
    const value = parseDecimal(typed) ?? 0;
    return value >= 0.001 && value <= 86_400 ? value : undefined;
  }),
);
const source = z.union([z.string(), z.object({ name: z.string(), url: text })]);

const person = z.union([z.string(), z.object({ name: z.string(), email: text })]);
const people = z.optional(z.union([...person.def.options, z.array(person)]));

const score = z.optional(parsed("", "a score", parseDecimal));

/** Keys of testdata.yaml, which problemtools also takes from problem.yaml. */
export const legacyScores = { accept_score: score, reject_score: score, range: text };

const schema = z.object({
  problem_format_version: text,
  type: z.optional(z.union([z.string(), z.array(z.string())])),
  name: z.optional(z.union([z.string(), z.record(z.string(), z.string())])),
  source: z.optional(z.union([...source.def.options, z.array(source)])),
  source_url: text,
  author: people,
  credits: z.optional(z.union([z.string(), z.object({ authors: people })])),
  license: text,
  rights_owner: text,
  limits: z.optional(
    z.object({
      time_limit: positive,
      time_resolution: positive,
      time_multiplier: positive,
      time_multipliers: z.optional(z.object({ ac_to_time_limit: positive })),
      validation_passes: z.optional(whole("", 2, MOST_PASSES)),
      validation_time: positive,
      validation_output: positive,
      memory: positive,
      output: z.optional(amount("", "8")),
    }),
  ),
  validation: text,
  grading: z.optional(z.object({ objective: text, on_reject: text, ...legacyScores })),
  validator_flags: text,
  constants: z.optional(z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())]))),
});

/** What a contest's list says of a problem. It counts only where the package says nothing. */
export interface ListedFacts {
  readonly title?: string;
  readonly seconds?: number;
  readonly memoryMiB?: number;
}

export interface Metadata {
  readonly format: PackageFormat;
  readonly title: string | undefined;
  /** The name in each language that problem.yaml gives one for. */
  readonly names: ReadonlyMap<string, string>;
  readonly source: string | undefined;
  /** These are keys of the judge's own problem.yaml. */
  readonly credits: Pick<Spec, "author" | "license" | "rightsOwner">;
  /** It is the stated time limit, or else the rule that derives one. */
  readonly time: string | { readonly times: number; readonly step: string };
  readonly sizes: { readonly memory: string; readonly output: string | undefined };
  /** The time for each run of a validator. */
  readonly toolTime: string;
  readonly isScoring: boolean;
  /** Whether a lower score is the better one. */
  readonly isMinimising: boolean;
  /** What problem.yaml says for every group. */
  readonly grading: object;
  readonly isInteractive: boolean;
  /** Only a multi-pass problem has passes. */
  readonly passes: number | undefined;
  /** Legacy packages say whether their output validator is used, and whether it gives scores. */
  readonly validation: readonly string[];
  readonly validatorFlags: readonly string[];
  /** Puts the package's constants in place of their {{names}}. It is undefined if there are none. */
  readonly fill: ((text: string) => string) | undefined;
}

function formatOf(version = "legacy"): PackageFormat {
  if (/^legacy(-icpc)?$/.test(version)) return "legacy";
  if (/^(2025-09|2023-07)(-draft)?$|^draft$/.test(version)) return "2025-09";
  throw new UsageError(
    `The format's version ${quote(version)} is not known.\nThis judge reads legacy and 2025-09.`,
    { file: FILE },
  );
}

function kindsOf(type: string | string[] = []): string[] {
  const kinds = [type].flat().flatMap(wordsOf);
  const other = kinds.find((kind) => !["pass-fail", "scoring", "interactive", "multi-pass"].includes(kind));
  if (other === undefined) return kinds;
  throw new UsageError(
    `A problem of the type ${quote(other)} cannot be judged here.\nThe judge has pass-fail, scoring, interactive and multi-pass problems.`,
    { file: FILE },
  );
}

/** The seconds that DOMjudge and others keep beside a package whose problem.yaml cannot state them. */
function secondsBeside(tree: SourceTree, ini: Ini): number | undefined {
  const file = ini.has("timelimit") ? DOMJUDGE_FILE : TIME_LIMIT_FILE;
  const beside = tree.has(TIME_LIMIT_FILE)
    ? wordsOf(YamlFile.readText(tree.path(TIME_LIMIT_FILE), TIME_LIMIT_FILE)).at(0)
    : undefined;
  const typed = ini.get("timelimit") ?? beside;
  // One that is overruled is listed as unused.
  if (typed === beside || Number(typed) === Number(beside)) tree.use(TIME_LIMIT_FILE);
  const seconds = positive.safeParse(typed).data;
  if (typed === undefined || seconds !== undefined) return seconds;
  throw new UsageError(`${quote(typed)} is no time limit.\nWrite it in seconds.`, { file });
}

function filler(constants: NonNullable<z.output<typeof schema>["constants"]>): (text: string) => string {
  const values = new Map(
    Object.entries(constants).flatMap(([name, constant]) => {
      const variants = typeof constant === "string" ? { value: constant } : constant;
      return [
        [name, variants.value],
        ...Object.entries(variants).map(([variant, value]) => [`${name}.${variant}`, value]),
      ] as [string, string][];
    }),
  );
  return (content) =>
    content.replace(/\{\{([\w.]+)\}\}/g, (match, name: string) => values.get(name) ?? match);
}

function creditsOf({ author, credits, license, rights_owner }: z.output<typeof schema>): Metadata["credits"] {
  const written = (typeof credits === "object" ? credits.authors : credits) ?? author ?? [];
  // A legacy package has all its authors in one text.
  const listed =
    credits === undefined && typeof written === "string" ? written.split(/, +/) : [written].flat();
  const authors = listed.map((each) =>
    typeof each === "string" ? each : each.email ? `${each.name} <${each.email}>` : each.name,
  );
  return {
    author: authors.length > 1 ? authors : authors.at(0),
    license: license === "unknown" ? undefined : license,
    rightsOwner: rights_owner,
  };
}

export function readMetadata(tree: SourceTree, remark: Remarker, listed?: ListedFacts): Metadata {
  const written = readYaml({ tree, remark }, FILE, schema);
  const { name, limits = {}, constants } = written;
  const format = formatOf(written.problem_format_version);
  const ini = readIni(tree);
  remarkOnIni(ini, remark, listed !== undefined);
  const validation = wordsOf(written.validation ?? (format === "legacy" ? "default" : ""));
  const kinds = kindsOf(
    [written.type ?? [], validation.filter((word) => !/^(default|custom|score)$/.test(word))].flat(),
  );
  const { objective, on_reject: onReject = "", ...scores } = written.grading ?? {};
  const stopping = new Map([
    ["first_error", "break"],
    ["grade", "continue"],
  ]).get(onReject);
  if (objective === "min")
    remark(FILE, "a lower score is better here, which the judge does not say when it shows one");
  // An export adds the solution's output to it.
  if (((limits.validation_output ?? 0) - (limits.output ?? 0)) * MIB > TOOL_LIMITS.outputBytes)
    remark(
      FILE,
      `whatever validation_output says, a validator may print ${formatSize(TOOL_LIMITS.outputBytes)} to stdout`,
    );
  const seconds = limits.time_limit ?? secondsBeside(tree, ini) ?? listed?.seconds;
  if (listed?.seconds !== undefined && listed.seconds !== seconds)
    remark(
      "the time limit",
      `the package says ${seconds} s, which counts, and the contest's list ${listed.seconds} s`,
    );
  const times =
    limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (format === "legacy" ? 5 : 2);
  const sources = [written.source ?? [], written.source_url ?? []]
    .flat()
    .flatMap((each) => (typeof each === "string" ? each : [each.name, each.url ?? []].flat()));
  const isInteractive = kinds.includes("interactive");
  const validatorFlags = wordsOf(written.validator_flags ?? "");
  return {
    format,
    title: typeof name === "object" ? (name.en ?? Object.values(name)[0]) : (name ?? ini.get("name")),
    names: new Map(typeof name === "object" ? Object.entries(name) : []),
    source: sources.join(", ") || undefined,
    credits: creditsOf(written),
    time: seconds === undefined ? { times, step: `${limits.time_resolution ?? 1}s` } : `${seconds}s`,
    sizes: {
      memory: `${limits.memory ?? listed?.memoryMiB ?? USUAL_MEMORY_MIB}MiB`,
      output: limits.output ? `${limits.output}MiB` : undefined,
    },
    toolTime: `${limits.validation_time ?? USUAL_VALIDATION_MS / 1000}s`,
    isMinimising: objective === "min",
    grading: { ...scores, ...(stopping && { on_reject: stopping }) },
    isScoring: kinds.includes("scoring"),
    isInteractive,
    passes: kinds.includes("multi-pass") ? (limits.validation_passes ?? DEFAULT_PASSES) : undefined,
    ...withIni(
      tree,
      remark,
      ini,
      { validation, validatorFlags },
      { isInteractive, saysValidation: written.validation !== undefined },
    ),
    fill: constants && filler(constants),
  };
}
