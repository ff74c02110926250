import { setTimeout as sleep } from "node:timers/promises";
import { memoised, sumOf } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import { Random } from "../core/random.ts";
import { formatNumber } from "../core/units.ts";
import { withProgress } from "../grade/in-order.ts";
import { warn, type Services } from "../grade/services.ts";
import { newCase, type TestCase } from "../grade/test-case.ts";
import { buildTool, GENERATOR_LIMITS, toolFailure, toolJob } from "../grade/tools.ts";
import type { Description } from "../input/description.ts";
import { drawer, DrawError, TooLargeError } from "../input/draw.ts";
import { groupStyles } from "../input/hard-styles.ts";
import { printInput } from "../input/print.ts";
import { anyStyle } from "../input/style.ts";
import type { Group, Problem } from "../problem/problem.ts";
import type { Tool } from "../problem/rules.ts";
import { MOST_CASES } from "../problem/schema.ts";
import { hashValue } from "../store/hash.ts";

type DrawnGroup = Extract<Group, { description: Description }>;

const TRIES_FOR_A_NEW_CASE = 10;

/** Fits a signed 32-bit integer, so that a generator in any language can read it. */
function seedOf(problem: Problem, group: Group, index: number): number {
  return Number.parseInt(hashValue([problem.id, group.name, index]).slice(0, 8), 16) >>> 1;
}

export function caseNames(group: Group): string[] {
  return Array.from({ length: group.count }, (_, index) => `generated/${group.name}-${index + 1}`);
}

export async function runGenerator(
  services: Services,
  generator: Tool,
  seed: number,
  cache?: "bypass",
): Promise<Content> {
  const program = await buildTool(services, "generator", generator);
  const args = [String(seed), ...generator.args];
  const job = toolJob(program, { args }, GENERATOR_LIMITS);
  const run = await services.runner.execute({ ...job, cache }, services.signal);
  const failure = toolFailure(program, job, run, run.exitCode === 0);
  if (failure === undefined && run.stdout.size > 0)
    return services.store.putCleanText(services.store.open(run.stdout), `the output of ${program.name}`);
  const cause = failure ?? "it printed nothing";
  throw new JudgeFailure(`The generator failed on the arguments ${args.join(" ")}: ${cause}`, {
    file: program.name,
  });
}

/** Says whether one seed gives the generator two different cases. That is tried once for each version of it. */
export async function warnIfUnseeded(services: Services, generator: Tool, seed: number): Promise<boolean> {
  const { store, signal } = services;
  const { name, tree, fingerprint } = await buildTool(services, "generator", generator);
  const isUnseeded = await store.once(["unseeded", tree.hash, fingerprint, generator.args], async () => {
    const first = await runGenerator(services, generator, seed);
    // C's time(0) counts in seconds, and lags by up to a tick of the kernel.
    await sleep(1020 - (Date.now() % 1000), undefined, { signal });
    return (await runGenerator(services, generator, seed, "bypass")).hash !== first.hash;
  });
  if (isUnseeded)
    warn(
      services,
      `${name} printed two different cases for one seed: it seeds from the clock, or from the system.\n` +
        "Its cases cannot be made again, and may repeat. Seed it with its first argument.",
    );
  return isUnseeded;
}

function drawGroup({ store }: Services, problem: Problem, group: DrawnGroup): Content[] {
  const { description } = group;
  const draw = drawer(description);
  const styleOf = groupStyles(description);
  const seen = new Set<string>();
  return Array.from({ length: group.count }, (_, index) => {
    const random = new Random(seedOf(problem, group, index));
    let input = store.putText(printInput(draw(styleOf(index, random), random)));
    // In narrow bounds two extremes can be one input, and a repeat would test nothing.
    for (let tries = 0; seen.has(input.hash) && tries < TRIES_FOR_A_NEW_CASE; tries++) {
      input = store.putText(printInput(draw(anyStyle(random), random)));
    }
    seen.add(input.hash);
    return input;
  });
}

function drawnInputs(services: Services, problem: Problem, group: DrawnGroup): Content[] {
  const { store } = services;
  const key = ["drawn", problem.id, problem.inputHash, group.name, group.count, group.bounds];
  const known = store.recall(key) as Content[] | undefined;
  if (known?.every((input) => store.holds(input))) return known;
  try {
    const inputs = drawGroup(services, problem, group);
    store.remember(key, inputs);
    return inputs;
  } catch (error) {
    if (!(error instanceof DrawError)) throw error;
    const advice =
      error instanceof TooLargeError
        ? "Narrow its sizes under with, or bound their sum."
        : "Widen its bounds, under with or in input.";
    throw new UsageError(
      `No case of the group "${group.name}" can be drawn: ${error.message}.\n${advice}`,
      group.place,
    );
  }
}

async function warnIfSeedIgnored(
  services: Services,
  problem: Problem,
  group: Group,
  cases: readonly TestCase[],
): Promise<void> {
  if (!("generator" in group) || cases.length === 0) return;
  if (await warnIfUnseeded(services, group.generator, seedOf(problem, group, 0))) return;
  if (cases.length < 2 || cases.some(({ input }) => input.hash !== cases[0].input.hash)) return;
  const generator = services.workspace.show(group.generator.path);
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
  const cases = await withProgress(
    services,
    "Generating cases",
    plans,
    async ({ group, name, index }, inner) => {
      const input =
        "generator" in group
          ? await runGenerator(inner, group.generator, seedOf(problem, group, index))
          : inputsOf(group)[index];
      return newCase(problem, name, input, group.place);
    },
  );
  const casesOf = (group: Group): TestCase[] => cases.filter((_, index) => plans[index].group === group);
  await Promise.all(
    problem.groups.map((group) => warnIfSeedIgnored(services, problem, group, casesOf(group))),
  );
  return cases;
}
