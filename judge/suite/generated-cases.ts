import { setTimeout as sleep } from "node:timers/promises";
import { memoised, sumOf } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import type { Execution } from "../core/execution.ts";
import { formatNumber } from "../core/units.ts";
import { withProgress } from "../grade/in-order.ts";
import { warn, type Services } from "../grade/services.ts";
import { newCase, type TestCase } from "../grade/test-case.ts";
import { buildTool, GENERATOR_LIMITS, toolFailure, toolJob } from "../grade/tools.ts";
import { caseNames, seedOf } from "../problem/groups.ts";
import type { DrawnGroup, Generator, Group, Problem } from "../problem/problem.ts";
import { MOST_CASES } from "../problem/schema.ts";
import { drawnInputs } from "./drawn-cases.ts";

/** All that one run of a generator made. */
interface GeneratorRun {
  readonly run: Execution;
  readonly name: string;
  readonly fail: (cause: string) => JudgeFailure;
}

function argumentsOf({ isSeeded, args }: Generator, seed: number): readonly string[] {
  return isSeeded ? [String(seed), ...args] : args;
}

async function execute(
  services: Services,
  generator: Generator,
  seed: number,
  cache?: "bypass",
): Promise<GeneratorRun> {
  const program = await buildTool(services, "generator", generator);
  const args = argumentsOf(generator, seed);
  const collect = generator.file === undefined ? undefined : ".";
  const job = toolJob(services, generator, program, { args, collect }, GENERATOR_LIMITS);
  const run = await services.runner.execute({ ...job, cache }, services.signal);
  const given = args.length > 0 ? ` on the arguments ${args.join(" ")}` : "";
  const fail = (cause: string): JudgeFailure =>
    new JudgeFailure(`The generator failed${given}: ${cause}`, { file: program.name });
  const failure = toolFailure(program, job, run, run.exitCode === 0);
  if (failure !== undefined) throw fail(failure);
  return { run, name: program.name, fail };
}

function caseIn({ store }: Services, { file }: Generator, { run, name, fail }: GeneratorRun): Content {
  // Polygon lets a generator pad a test's number.
  const written = ["", "0", "00"].map((zeros) => zeros + file).find((each) => Object.hasOwn(run.files, each));
  const content = file === undefined ? run.stdout : written && run.files[written];
  if (!content) throw fail(`it wrote no file called ${file}`);
  if (content.size === 0)
    throw fail(file === undefined ? "it printed nothing" : `its file ${written} is empty`);
  return store.putCleanText(store.open(content), `the output of ${name}`);
}

export async function runGenerator(
  services: Services,
  generator: Generator,
  seed: number,
  cache?: "bypass",
): Promise<Content> {
  return caseIn(services, generator, await execute(services, generator, seed, cache));
}

/** Says whether one seed gives the generator two different cases. That is tried once for each version of it. */
export async function warnIfUnseeded(
  services: Services,
  generator: Generator,
  seed: number,
): Promise<boolean> {
  const { store, signal } = services;
  const { name, tree, fingerprint } = await buildTool(services, "generator", generator);
  const isUnseeded = await store.once(["unseeded", tree.hash, fingerprint, generator.args], async () => {
    const first = await runGenerator(services, generator, seed);
    // C's time(0) counts in seconds, and lags by up to a tick of the kernel.
    await sleep(1020 - (Date.now() % 1000), undefined, { signal });
    return (await runGenerator(services, generator, seed, "bypass")).hash !== first.hash;
  });
  const [given, source] = generator.isSeeded
    ? ["one seed", "its first argument"]
    : ["the same arguments", "its arguments"];
  if (isUnseeded)
    warn(
      services,
      `${name} printed two different cases for ${given}: it seeds from the clock, or from the system.\n` +
        `Its cases cannot be made again, and may repeat. Seed it with ${source}.`,
    );
  return isUnseeded;
}

async function warnIfSeedIgnored(
  services: Services,
  problem: Problem,
  group: Group,
  cases: readonly TestCase[],
): Promise<void> {
  if (!("generator" in group) || cases.length === 0) return;
  const { path, isSeeded } = group.generator;
  // A package may call one generator in hundreds of ways.
  const first = problem.groups.find((other) => "generator" in other && other.generator.path === path);
  if (!isSeeded && group !== first) return;
  if (await warnIfUnseeded(services, group.generator, seedOf(problem, group, 0))) return;
  if (cases.length < 2 || cases.some(({ input }) => input.hash !== cases[0].input.hash)) return;
  const generator = services.workspace.show(path);
  warn(
    services,
    `The ${cases.length} cases of "${group.name}" are identical: ${generator} ignores its seed.\nUse Math.random, or the seed in its first argument; or set count: 1.`,
  );
}

export async function generatedCases(
  services: Services,
  problem: Problem,
  wanted: (name: string) => boolean,
): Promise<TestCase[]> {
  if (sumOf(problem.groups, ({ count }) => count) > MOST_CASES) {
    throw new UsageError(
      `The groups add up to more than the limit of ${formatNumber(MOST_CASES)} cases.`,
      problem.groups[0].place,
    );
  }
  const plans = problem.groups
    .flatMap((group) => caseNames(group).map((name, index) => ({ group, name, index })))
    .filter(({ name }) => wanted(name));
  const inputsOf = memoised((group: DrawnGroup) => drawnInputs(services, problem, group));
  // One run may write the files of many groups.
  const madeBy = memoised(
    ([inner, generator, seed]: readonly [Services, Generator, number]) => execute(inner, generator, seed),
    ([, generator, seed]) =>
      JSON.stringify([{ ...generator, file: !generator.file }, argumentsOf(generator, seed)]),
  );
  const cases = await withProgress(
    services,
    "Generating cases",
    plans,
    async ({ group, name, index }, inner) => {
      const input =
        "generator" in group
          ? caseIn(
              inner,
              group.generator,
              await madeBy([inner, group.generator, seedOf(problem, group, index)]),
            )
          : (await inputsOf(group))[index];
      return { ...newCase(problem, name, input, group.place), mayGoUnchecked: group.mayGoUnchecked };
    },
  );
  const casesOf = (group: Group): TestCase[] => cases.filter((_, index) => plans[index].group === group);
  await Promise.all(
    problem.groups.map((group) => warnIfSeedIgnored(services, problem, group, casesOf(group))),
  );
  return cases;
}
