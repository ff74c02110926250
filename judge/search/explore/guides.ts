import { sumOf } from "../../core/collections.ts";
import type { Services } from "../../grade/services.ts";
import type { Constants } from "../../input/model/value.ts";
import type { BuildRequest } from "../../program/program.ts";
import type { Candidate } from "../candidate.ts";
import { Observer, startMsOf, type ProgramWithLimits, type ObserverOptions } from "../observer.ts";
import type { TestSetUp } from "../tester.ts";
import { kindOfAnswer } from "./answers.ts";
import { constantsIn, sourceTextOf } from "./constants.ts";
import { behaviourOf, type Tried } from "./tried.ts";

/** The programs whose behaviour guides a search, and what decides whether an input is valid. */
export interface Guides extends Pick<TestSetUp, "rules" | "tools"> {
  readonly observers: readonly Observer[];
  readonly constants: Constants;
  /**
   * These are the words in their sources, and what a language prints for a truth. An output's other words are made
   * from the input.
   */
  readonly words: ReadonlySet<string>;
  /** The notional time that the validators take for an input. */
  readonly validatingMs: number;
}

export async function openGuides(
  services: Services,
  { rules, tools }: Pick<TestSetUp, "rules" | "tools">,
  programs: readonly (readonly [BuildRequest, ProgramWithLimits])[],
  options?: ObserverOptions,
): Promise<Guides> {
  const text = sourceTextOf(programs.map(([, { program }]) => program));
  return {
    rules,
    tools,
    observers: await Promise.all(
      programs.map(([request, built]) => Observer.open(services, request, built, rules, options)),
    ),
    constants: constantsIn(text),
    words: new Set(`${text} true false True False`.match(/[A-Za-z]+/g)),
    validatingMs: sumOf(tools.validatorLanes(rules), startMsOf),
  };
}

/** Those of the candidates that are valid, each with what it did. */
export async function tryCandidates(
  { observers, words, rules, tools }: Guides,
  candidates: readonly Candidate[],
  signal: AbortSignal,
): Promise<Tried[]> {
  const textsOf = (some: readonly Candidate[]): string[] => some.map(({ text }) => text);
  const invalid = await tools.invalidAmong(rules, textsOf(candidates), signal);
  const valid = candidates.filter(({ text }) => !invalid.has(text));
  const byProgram = await Promise.all(
    observers.map((observer) => observer.observeAll(textsOf(valid), signal)),
  );
  return valid.map((candidate, at) => {
    const observations = byProgram.map((each) => each[at]);
    const [{ outcome }] = observations;
    const isOwnWord = (token: string): boolean =>
      words.has(token) && (token.length > 1 || !candidate.text.includes(token));
    return {
      ...candidate,
      ...behaviourOf(observations),
      outcome: outcome.kind === "output" ? { kind: "output", output: outcome.output } : outcome,
      answerKind: outcome.kind === "output" ? kindOfAnswer(outcome.output, isOwnWord) : outcome.kind,
      workMs: sumOf(observations, ({ workMs }) => workMs),
      steps: sumOf(observations, ({ coverage }) => coverage?.steps ?? 0),
      borders: [],
    };
  });
}
