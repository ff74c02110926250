// Which inputs an audit tries on the reference.
import { sumOf } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { Description } from "../../input/model/description.ts";
import { parseInput } from "../../input/parse.ts";
import { wholeDomain } from "../../input/transform/enumerate.ts";
import type { Problem } from "../../problem/problem.ts";
import { Budget, type Allowance } from "../../search/budget.ts";
import type { Candidate } from "../../search/candidate.ts";
import { Explorer } from "../../search/explore/explorer.ts";
import type { Guides } from "../../search/explore/guides.ts";
import type { InputSource } from "../../search/input-source.ts";
import { InputLog, type InputFacts } from "./input-log.ts";
import { largeInputs } from "./large-inputs.ts";

export interface Explored {
  readonly facts: readonly InputFacts[];
  /** No valid input is missing, and they are few enough to keep them all. */
  readonly isWholeDomain: boolean;
}

const MOST_KEPT_WHOLE = 200;
const MOST_LISTED = 3000;
/** After so many rounds that bring hardly any new input, the domain is taken to be used up. */
const MOST_IDLE_ROUNDS = 8;
const MOST_GENERATED = { batches: 100, characters: 30_000_000, forForks: 16 };
const MOST_LARGE_HANGS = 8;

/** Says whether it tried the whole of a small domain. */
async function trySmall(
  log: InputLog,
  description: Description,
  explorer: Explorer,
  seeds: readonly string[],
  seed: number,
): Promise<boolean> {
  const learn = async (candidates: readonly Candidate[]): Promise<void> => {
    for (const tried of await log.spend(candidates)) explorer.learn(tried);
  };
  await learn(
    seeds.map((text) => ({ text, why: "like-a-sample", value: parseInput(description, Buffer.from(text)) })),
  );
  const domain = (wholeDomain(description, MOST_LISTED) ?? []).map((input) => ({ ...input, why: "input" }));
  const left = new Random(seed).shuffle([...domain]);
  // The smallest domains are tried whole, however slow that is.
  while (left.length > 0 && (log.hasBudget || domain.length <= MOST_KEPT_WHOLE))
    await learn(left.splice(0, log.roundSize));
  if (domain.length > 0 && left.length === 0 && log.byText.size <= MOST_KEPT_WHOLE) return true;

  for (let idle = 0; log.hasBudget && idle < MOST_IDLE_ROUNDS;) {
    const [{ size }, count] = [log.byText, log.roundSize];
    await explorer.round(count, (candidates) => log.spend(candidates));
    idle = log.byText.size - size < count / 50 ? idle + 1 : 0;
  }
  return false;
}

async function tryLarge(log: InputLog, inputs: ReturnType<typeof largeInputs>): Promise<void> {
  let hangs = 0;
  for (const { isExtreme, ...candidate } of inputs) {
    log.show("Trying large inputs", candidate.why);
    const [tried] = await log.note([candidate], isExtreme);
    // A brute force would take minutes over them all.
    if (tried?.outcome.kind === "hang" && ++hangs === MOST_LARGE_HANGS) return;
  }
}

async function tryGenerated(log: InputLog, source: InputSource, signal: AbortSignal): Promise<void> {
  const { batches, characters, forForks } = MOST_GENERATED;
  for (let [index, left] = [0, characters]; index < batches && left > 0 && log.hasBudget; index++) {
    const { texts } = await source.batch(index, log.roundSize >= forForks ? "fork" : "process", signal);
    await log.spend(texts.map((text) => ({ text, why: "generated" })));
    left -= sumOf(texts, (text) => text.length);
  }
}

/** `seeds` are valid inputs to start from. The result depends on nothing else but the problem, its reference and `seed`. */
export async function explore(
  services: Services,
  { input }: Problem,
  source: InputSource,
  guides: Guides,
  seeds: readonly string[],
  seed: number,
  allowance: Allowance,
): Promise<Explored> {
  const budget = new Budget(allowance);
  const log = new InputLog(services, input, guides, budget);
  const { constants } = guides;
  const isWholeDomain = input
    ? await trySmall(log, input, new Explorer(input, constants, seed), seeds, seed)
    : false;
  if (!input) await tryGenerated(log, source, services.signal);
  if (budget.msLeft === 0 && !isWholeDomain)
    warn(
      services,
      "The reference is slow, so the search for inputs was cut short. Another audit may choose others, unless both are given --inputs.",
    );
  if (input) await tryLarge(log, largeInputs(input, constants, seed));
  return { facts: [...log.byText.values()], isWholeDomain };
}
