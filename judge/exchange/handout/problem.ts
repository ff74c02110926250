// One problem of a handout. Its problem.yaml is written anew, so nothing is in it that is not named here.
import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { showSignature } from "../../core/signature.ts";
import { formatDuration, MIB } from "../../core/units.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { DEFAULT_LIMITS, type Problem } from "../../problem/problem.ts";
import { canRun, judgesOf, type Checking } from "../../problem/rules.ts";
import { limitText, SCHEMA_COMMENT, yamlText } from "../../problem/write-spec.ts";
import { openWithoutTimeLimit } from "../../suite/open-problem.ts";
import { withTimeLimit } from "../../suite/time-limit.ts";
import { Draft, type FileBody } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import { publicStatementFiles } from "../statement/sources.ts";
import { publicFilesOf } from "./public-files.ts";
import { RuleWriter } from "./rules.ts";
import { addSample, answeredSamples, withAcceptedAnswer } from "./samples.ts";
import { addShownSamples } from "./statements.ts";

export interface HandedProblem {
  readonly problem: string;
  readonly title: string;
  readonly samples: number;
  /** The program that stays secret, and without which the handout cannot give every verdict. */
  readonly withheld: "checker" | "interactor" | null;
  /** Whether a solution can be run in the handout at all. */
  readonly runs: boolean;
}

const sizeText = (bytes: number): string => (bytes % MIB === 0 ? `${bytes / MIB}MiB` : `${bytes}B`);

function generalKeys(problem: Problem, withheld: HandedProblem["withheld"]): object {
  const { title, authors, license, rightsOwner, limits, signature, checking, cppFallback } = problem;
  const [toolsMs] = withheld
    ? []
    : judgesOf(checking).flatMap((each) => ("timeMs" in each && each.timeMs) || []);
  const hasFiles = checking.kind === "batch" && (checking.files.input ?? checking.files.output) !== undefined;
  return {
    title,
    author: authors.length > 0 ? authors : undefined,
    license,
    rightsOwner,
    limits: {
      time: limitText(limits.timeMs),
      memory: sizeText(limits.memoryBytes),
      output: limits.outputBytes === DEFAULT_LIMITS.outputBytes ? undefined : sizeText(limits.outputBytes),
      tools: toolsMs && limitText(toolsMs),
    },
    // It is written in full, since the secret cases may have settled part of it.
    signature: signature && showSignature(signature),
    files: hasFiles ? checking.files : undefined,
    passes: checking.passes > 1 ? checking.passes : undefined,
    cppFallback,
    ...(withheld ? { withheld } : { objective: checking.objective }),
  };
}

/** The first sample's rules stand for the problem's, which may be meant for secret cases alone. */
function ruleKeys(
  problem: Problem,
  samples: readonly TestCase[],
  keysOf: (rules: Checking) => object,
): object {
  const usual = keysOf(samples.at(0)?.rules ?? { ...problem.checking, args: [], include: undefined });
  const overrides = samples.flatMap(({ name, rules }) => {
    const own: { args?: unknown; include?: unknown } = keysOf(rules);
    if (isDeepStrictEqual(own, usual)) return [];
    return { cases: name, ...own, args: own.args ?? [], include: own.include ?? [] };
  });
  return { ...usual, overrides: overrides.length > 0 ? overrides : undefined };
}

/** The files have their paths in the handout. */
export async function handOutProblem(
  services: Services,
  id: string,
  remark: Remarker,
): Promise<{ handed: HandedProblem; files: ReadonlyMap<string, FileBody> }> {
  const { problem: written, solutions } = openWithoutTimeLimit(services, id, true);
  const problem = await withTimeLimit(services, written, solutions);
  const { checking, file } = problem;
  if (written.timeRule)
    remark(
      file,
      `the time limit is ${formatDuration(problem.limits.timeMs)}, as it is derived on this machine`,
    );
  const folder = services.workspace.problemFolder(problem.id);
  const draft = new Draft(problem.id);
  const { attachments, isPublic, isPublicJudge, refusePrivate } = await publicFilesOf(
    services,
    problem,
    remark,
  );
  for (const path of attachments) draft.add("problems", relative(folder, path), path);

  for (const [name, body] of publicStatementFiles({
    workspace: services.workspace,
    problem,
    isPublic,
    remark,
  }))
    draft.add("problems", name, body);

  const all = await answeredSamples(services, { problem, solutions });
  const isSecret = [checking, ...all.map(({ rules }) => rules)]
    .flatMap(judgesOf)
    .some((each) => !isPublicJudge(each));
  const withheld =
    checking.withheld ?? (!isSecret ? null : checking.kind === "interactive" ? "interactor" : "checker");
  const runs = canRun({ withheld: withheld ?? undefined, passes: checking.passes });
  const samples: TestCase[] = [];
  // Where no solution can run, an input is what the secret program knows and the solution must not.
  for (const given of runs ? all : []) {
    const sample = withheld ? await withAcceptedAnswer(services, given) : given;
    if (given.answer && !sample.answer)
      remark(
        `${problem.id}, ${given.name}`,
        "the checker does not accept its answer as an output, so no output is checked on it",
      );
    refusePrivate(sample.rules.include);
    for (const path of Object.values(sample.rules.include ?? {}))
      remark(services.workspace.show(path), "a sample gives it to solutions, so contestants get it");
    samples.push({ ...sample, name: addSample(services, draft, sample) });
  }

  await addShownSamples(services, { problem, solutions }, samples, draft);

  const writer = new RuleWriter(draft, folder);
  const spec = {
    ...generalKeys(problem, withheld),
    ...ruleKeys(problem, samples, (rules) => ({
      ...(!withheld && writer.judging(rules)),
      ...writer.giving(rules),
    })),
    samples: draft.samples.length > 0 ? draft.samples : undefined,
  };
  draft.add("problems", "problem.yaml", Buffer.from(SCHEMA_COMMENT + yamlText(spec)));
  return {
    handed: { problem: problem.id, title: problem.title, samples: samples.length, withheld, runs },
    files: draft.files,
  };
}
