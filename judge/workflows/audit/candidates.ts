// Runs the reference on thousands of inputs, and notes of each what might make it a telling case.
import { sumOf } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { formatCount } from "../../core/units.ts";
import type { Services } from "../../grade/services.ts";
import type { Description } from "../../input/description.ts";
import { wholeDomain } from "../../input/domain.ts";
import { parseInput } from "../../input/parse.ts";
import { traitsOf, type Trait } from "../../input/traits.ts";
import type { Problem } from "../../problem/problem.ts";
import { detailsOfAnswer } from "../../search/explore/answers.ts";
import { Explorer } from "../../search/explore/explorer.ts";
import { tryCandidates, type Guides } from "../../search/explore/guides.ts";
import { pathOf, type Candidate, type Tried } from "../../search/explore/tried.ts";
import type { InputSource } from "../../search/input-source.ts";
import type { Outcome } from "../../search/lanes/lane.ts";
import { largeInputs } from "./large-inputs.ts";

/** What is known of a valid input. */
export interface Facts extends Pick<
  Tried,
  "text" | "why" | "answerKind" | "workMs" | "features" | "borders"
> {
  readonly ending: Outcome["kind"];
  /** Empty unless it is short. */
  readonly answer: string;
  readonly answerDetails: readonly string[];
  readonly path: number;
  readonly traits: readonly Trait[];
  /** One of the hard shapes, at full size. */
  readonly isExtreme: boolean;
}

export interface Explored {
  readonly facts: readonly Facts[];
  /** No valid input is missing. */
  readonly isWholeDomain: boolean;
}

/** Notional time, as an `Observer` counts it. */
const BUDGET_MS = 9000;
const MOST_TRIALS = 12_000;
const MOST_LISTED = 3000;
const ROUND = { least: 8, most: 256, ms: 150 };
/** Rounds that bring hardly any new input, after which the domain is taken to be used up. */
const MOST_IDLE_ROUNDS = 8;
const MOST_GENERATED = { batches: 100, characters: 30_000_000 };
const MOST_LARGE_HANGS = 8;
const SHORT_ANSWER = 24;

/** Keeps one `Facts` for each input, and the account of the work. */
class Notes {
  readonly byText = new Map<string, Facts>();
  trials = 0;
  workMs = 0;
  readonly #services: Services;
  readonly #description: Description | undefined;
  readonly #guides: Guides;

  constructor(services: Services, description: Description | undefined, guides: Guides) {
    this.#services = services;
    this.#description = description;
    this.#guides = guides;
  }

  get progress(): number {
    return Math.max(this.workMs / BUDGET_MS, this.trials / MOST_TRIALS);
  }

  /** So many that a round takes a little time, whatever the reference's speed. */
  get roundSize(): number {
    const fitting = Math.floor((ROUND.ms * this.trials) / Math.max(1, this.workMs));
    return Math.max(ROUND.least, Math.min(ROUND.most, fitting));
  }

  show(activity: string, detail: string): void {
    this.#services.emit({ kind: "progress", activity, detail });
  }

  #factsOf(tried: Tried, isExtreme: boolean): Facts {
    const { text, why, value, outcome, answerKind, workMs, features, borders } = tried;
    const output = outcome.output?.trim() ?? "";
    return {
      text,
      why,
      answerKind,
      workMs,
      features,
      borders,
      isExtreme,
      ending: outcome.kind,
      answer: output.length > SHORT_ANSWER ? "" : output,
      answerDetails: outcome.kind === "output" ? detailsOfAnswer(output, text) : [],
      path: pathOf(tried),
      traits: this.#description && value ? traitsOf(this.#description, value) : [],
    };
  }

  async note(candidates: readonly Candidate[], isExtreme = false): Promise<Tried[]> {
    const all = await tryCandidates(this.#guides, candidates, this.#services.signal);
    return all.map((tried) => {
      const facts = this.byText.get(tried.text) ?? this.#factsOf(tried, isExtreme);
      this.byText.set(tried.text, facts);
      return { ...tried, borders: facts.borders };
    });
  }

  /** As `note`, for inputs that count against the budget. */
  async spend(candidates: readonly Candidate[]): Promise<Tried[]> {
    const all = await this.note(candidates);
    // An invalid input is cheap, but not free.
    this.trials += all.length + (candidates.length - all.length) / 4;
    this.workMs += sumOf(all, ({ workMs }) => workMs) + this.#guides.validatingMs * candidates.length;
    this.show("Trying inputs", formatCount(this.byText.size, "input"));
    return all;
  }
}

async function exploreDescription(
  notes: Notes,
  description: Description,
  guides: Guides,
  seeds: readonly string[],
  seed: number,
): Promise<boolean> {
  const explorer = new Explorer(description, guides.constants, seed);
  const learn = async (candidates: readonly Candidate[]): Promise<void> => {
    for (const tried of await notes.spend(candidates)) explorer.learn(tried);
  };
  await learn(
    seeds.map((text) => ({ text, why: "like-a-sample", value: parseInput(description, Buffer.from(text)) })),
  );
  const domain = (wholeDomain(description, MOST_LISTED) ?? []).map((input) => ({ ...input, why: "input" }));
  const left = new Random(seed).shuffle([...domain]);
  // The smallest domains are tried whole, however slow that is.
  while (left.length > 0 && (notes.progress < 1 || domain.length <= WHOLE_DOMAIN))
    await learn(left.splice(0, notes.roundSize));
  const isWholeDomain = domain.length > 0 && left.length === 0;
  if (isWholeDomain && notes.byText.size <= WHOLE_DOMAIN) return true;

  for (let idle = 0; notes.progress < 1 && idle < MOST_IDLE_ROUNDS;) {
    const { size } = notes.byText;
    const count = notes.roundSize;
    await explorer.round(count, (candidates) => notes.spend(candidates));
    idle = notes.byText.size - size < count / 50 ? idle + 1 : 0;
  }
  let hangs = 0;
  for (const { isExtreme, ...candidate } of largeInputs(description, guides.constants, seed)) {
    notes.show("Trying large inputs", candidate.why);
    const [tried] = await notes.note([candidate], isExtreme);
    // A brute force would take minutes over them all.
    if (tried?.outcome.kind === "hang" && ++hangs === MOST_LARGE_HANGS) break;
  }
  return isWholeDomain;
}

/** A domain of at most so many inputs is kept whole. */
export const WHOLE_DOMAIN = 200;

/** `seeds` are valid inputs to start from. The result depends on nothing else but the problem, its reference and `seed`. */
export async function explore(
  services: Services,
  { input }: Problem,
  source: InputSource,
  guides: Guides,
  seeds: readonly string[],
  seed: number,
): Promise<Explored> {
  const notes = new Notes(services, input, guides);
  const isWholeDomain = input ? await exploreDescription(notes, input, guides, seeds, seed) : false;
  for (
    let [index, characters] = [0, 0];
    !input && index < MOST_GENERATED.batches && notes.progress < 1 && characters < MOST_GENERATED.characters;
    index++
  ) {
    const { texts } = await source.batch(
      index,
      notes.roundSize > ROUND.least ? "fork" : "process",
      services.signal,
    );
    await notes.spend(texts.map((text) => ({ text, why: "generated" })));
    characters += sumOf(texts, (text) => text.length);
  }
  return { facts: [...notes.byText.values()], isWholeDomain };
}
