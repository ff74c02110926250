import { dirname, join, relative } from "node:path";
import { MOST_MUTATED_LENGTH, PastSourceLimit, refuseLonger } from "../../core/source-limits.ts";
import { withProgress } from "../../grade/in-order.ts";
import { warn, type Services } from "../../grade/services.ts";
import { mutantsOf } from "../../mutation/mutants.ts";
import type { Mutator } from "../../program/abilities/mutator.ts";
import type { BuildRequest, Program } from "../../program/program.ts";
import { treeWith } from "../../store/content.ts";
import { readText } from "../../store/files.ts";
import { isInside } from "../../store/paths.ts";
import { buildSwitched } from "./switched-mutants.ts";
import type { TimedCase } from "./timed-cases.ts";
import type { BuiltMutant, PlacedMutant } from "./try-mutant.ts";

/** Of the mistakes that need a compile each, those that people make most come first. */
const LIKELIEST = ["narrow-type", "smaller-constant"];

/** Takes items at even steps. Unlike `thinOut`, it always takes as many as it may. */
function takeEvenly<T>(items: readonly T[], most: number): T[] {
  return items.filter((_, at) => (at * most) % items.length < most);
}

async function mutantsFor(
  services: Services,
  program: Program,
  { mutations, sourcesOf }: Mutator,
): Promise<PlacedMutant[]> {
  const { workspace } = services;
  const own = sourcesOf(program)
    .filter((file) => isInside(workspace.root, file) && !file.includes("/node_modules/"))
    .toSorted();
  const texts = own.map((file) => readText(file));
  const found: PlacedMutant[][] = [];
  for (const [at, file] of own.entries()) {
    try {
      refuseLonger(texts[at], MOST_MUTATED_LENGTH);
      const mutants = mutantsOf(
        texts[at],
        await mutations(file, texts[at], texts, { ...services, ...services.runner }),
      );
      found.push(mutants.map((mutant) => ({ ...mutant, path: file })));
    } catch (error) {
      if (!(error instanceof PastSourceLimit)) throw error;
      warn(services, `${workspace.show(file)} gets no mutants, since ${error.message}.`);
    }
  }
  return found.flat();
}

/** A script's build is its sources, so one of them can be swapped. */
function swapped({ store }: Services, program: Program, mutant: PlacedMutant): BuiltMutant {
  const name = join(dirname(program.main), relative(dirname(program.sources[0]), mutant.path));
  const tree = treeWith(program.tree, { [name]: store.putBytes(Buffer.from(mutant.source())) });
  const textOf = (file: string): string => store.text(tree.files[file]);
  return {
    ...mutant,
    program: { ...program, tree, textOf },
    slowdown: 1,
  };
}

async function buildEach(
  services: Services,
  request: BuildRequest,
  mutants: readonly PlacedMutant[],
): Promise<BuiltMutant[]> {
  const built = await withProgress(services, "Building mutants", mutants, async (mutant) => {
    const build = await services.build({ ...request, edited: { [mutant.path]: mutant.source() } });
    return "program" in build ? [{ ...mutant, program: build.program, slowdown: 1 }] : [];
  });
  return built.flat();
}

/**
 * Gives the mutants of the solution that compile, in the order of their text, and how many more lay past the limit. A
 * language that cannot be mutated has none.
 */
export async function buildMutants(
  services: Services,
  request: BuildRequest,
  program: Program,
  cases: readonly TimedCase[],
): Promise<{ mutants: BuiltMutant[]; untried: number }> {
  const mutator = await program.language.mutator?.();
  if (!mutator) return { mutants: [], untried: 0 };
  const { most, mostBuilds, schemata } = mutator;
  const possible = await mutantsFor(services, program, mutator);
  if (mutator.swapsSource) {
    const mutants = takeEvenly(possible, most).map((mutant) => swapped(services, program, mutant));
    return { mutants, untried: possible.length - mutants.length };
  }
  const builtAlone: PlacedMutant[] = [];
  for (const rank of [0, 1, -1]) {
    const ranked = possible.filter(
      ({ mutation, kind }) => !mutation.site && LIKELIEST.indexOf(kind) === rank,
    );
    builtAlone.push(...takeEvenly(ranked, mostBuilds - builtAlone.length));
  }
  const switched = takeEvenly(
    possible.filter(({ mutation }) => mutation.site),
    most - builtAlone.length,
  );
  const built = await Promise.all([
    schemata ? buildSwitched(services, request, schemata, switched, cases) : [],
    buildEach(services, request, builtAlone),
  ]);
  const placeOf = ({ mutation }: PlacedMutant): number =>
    possible.findIndex((each) => each.mutation === mutation);
  return {
    mutants: built.flat().toSorted((a, b) => placeOf(a) - placeOf(b)),
    untried: possible.length - builtAlone.length - switched.length,
  };
}
