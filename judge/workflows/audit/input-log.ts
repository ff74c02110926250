// What an audit notes of each input that it tries on the reference.
import { sumOf } from "../../core/collections.ts";
import { formatCount } from "../../core/units.ts";
import type { Services } from "../../grade/services.ts";
import type { Description } from "../../input/model/description.ts";
import { traitsOf, type Trait } from "../../input/traits.ts";
import type { Budget } from "../../search/budget.ts";
import type { Candidate } from "../../search/candidate.ts";
import { detailsOfAnswer } from "../../search/explore/answers.ts";
import { tryCandidates, type Guides } from "../../search/explore/guides.ts";
import { pathOf, type Tried } from "../../search/explore/tried.ts";
import type { Outcome } from "../../search/lanes/lane.ts";

/** What is known of a valid input. */
export interface InputFacts extends Pick<
  Tried,
  "text" | "why" | "answerKind" | "workMs" | "features" | "borders"
> {
  readonly ending: Outcome["kind"];
  /** It is empty unless it is short. */
  readonly answer: string;
  readonly answerDetails: readonly string[];
  readonly path: number;
  readonly traits: readonly Trait[];
  /** It is one of the hard shapes, at full size. */
  readonly isExtreme: boolean;
}

const ROUND = { least: 8, most: 256, ms: 150 };
const SHORT_ANSWER = 24;

/** Keeps one `InputFacts` for each input, and the account of the work. */
export class InputLog {
  readonly byText = new Map<string, InputFacts>();
  #trials = 0;
  #workMs = 0;
  readonly #budget: Budget;
  readonly #services: Services;
  readonly #description: Description | undefined;
  readonly #guides: Guides;

  constructor(services: Services, description: Description | undefined, guides: Guides, budget: Budget) {
    this.#budget = budget;
    this.#services = services;
    this.#description = description;
    this.#guides = guides;
  }

  get hasBudget(): boolean {
    return !this.#budget.isSpent;
  }

  /** It is so large that a round takes a little time, whatever the reference's speed. */
  get roundSize(): number {
    const fitting = Math.floor((ROUND.ms * this.#trials) / Math.max(1, this.#workMs));
    return Math.max(ROUND.least, Math.min(ROUND.most, fitting));
  }

  show(activity: string, detail: string): void {
    this.#services.emit({ kind: "progress", activity, detail });
  }

  #factsOf(tried: Tried, isExtreme: boolean): InputFacts {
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
      // The hard shapes keep their order and their names, though one may have come before.
      const isPromoted = isExtreme && !facts.isExtreme && this.byText.delete(tried.text);
      this.byText.set(tried.text, isPromoted ? { ...facts, why: tried.why, isExtreme } : facts);
      return { ...tried, borders: facts.borders };
    });
  }

  /** Notes the inputs, and charges them to the budget. */
  async spend(candidates: readonly Candidate[]): Promise<Tried[]> {
    const all = await this.note(candidates);
    // An invalid input is cheap, but not free.
    const trials = all.length + (candidates.length - all.length) / 4;
    const spentMs = sumOf(all, ({ workMs }) => workMs) + this.#guides.validatingMs * candidates.length;
    this.#trials += trials;
    this.#workMs += spentMs;
    this.#budget.spend(trials, spentMs);
    this.show("Trying inputs", formatCount(this.byText.size, "input"));
    return all;
  }
}
