// Fills the audit's folder with the most telling inputs, and with those that close the holes.
import { basename } from "node:path";
import { groupBy, memoised } from "../../core/collections.ts";
import { formatNumber } from "../../core/units.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, warn, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { saveInSubtasks } from "../../problem/add-to-subtasks.ts";
import type { Budget } from "../../search/budget.ts";
import { hashValue } from "../../store/hash.ts";
import { saveCases } from "../../suite/save-cases.ts";
import { isAddition, type Additions, type NamedInput, type ScopedCase } from "./additions.ts";
import { witnessName } from "./mutants/mutant.ts";
import type { MutantTrial } from "./mutants/trial.ts";
import { AUDIT_PREFIX, type Scopes } from "./scopes.ts";
import { missingGlobs } from "./tags.ts";

/** These get a witness of their own, which is the plainest case to read. Others get one only if no new case catches them. */
export const FIRST_WITNESSES = 8;
const WAVE = 8;

export type PricedInput = NamedInput & { readonly workMs: number };

/** It takes inputs off the front of `wanted`, until only `spare` files are left. */
export async function fill(
  services: Services,
  additions: Additions,
  wanted: PricedInput[],
  spare: number,
  budget: Budget,
): Promise<void> {
  const step = countSteps(services, "Choosing cases", Math.min(wanted.length, additions.filesLeft - spare));
  while (wanted.length > 0 && additions.filesLeft > spare && !budget.isSpent) {
    const wave = wanted
      .splice(0, Math.min(WAVE, additions.filesLeft - spare))
      .filter(({ text }) => additions.fits(text.length));
    const made: (ScopedCase | undefined)[] = [];
    try {
      await inOrder(services, [...wave.entries()], async ([at, input], inner) => {
        const prepared = await additions.prepare(inner, input);
        made[at] = isAddition(prepared) ? prepared : undefined;
        // An input that is stored costs the same, so that a second audit goes no further down the list.
        budget.spend(1, input.workMs);
      });
    } finally {
      // A slow reference may be stopped in its first wave.
      for (const each of made) if (each && additions.keep(each, { mayBeRenamed: true })) step();
    }
  }
}

/** The shrunk witness may have strayed to where the reference is undefined, so each is tried. */
async function addWitnesses(
  services: Services,
  additions: Additions,
  trial: MutantTrial,
  scopes: MutantTrial["holes"],
): Promise<ScopedCase[]> {
  const added: ScopedCase[] = [];
  for (const { text, scopes: own } of trial.witnesses) {
    const isWanted = scopes.some(
      (scope) => own.includes(scope) && !added.some((each) => each.scopes.includes(scope)),
    );
    const addition =
      isWanted && (await additions.addNeeded(services, { name: witnessName(trial.mutant), text }));
    if (addition) added.push(addition);
  }
  for (const scope of added.flatMap((each) => each.scopes)) trial.closed.add(scope);
  return added;
}

export async function closeHoles(
  services: Services,
  additions: Additions,
  trials: readonly MutantTrial[],
): Promise<void> {
  const { store } = services;
  const holed = trials.filter(({ holes }) => holes.length > 0);
  const step = countSteps(services, "Closing holes", holed.length);
  const added: ScopedCase[] = [];
  const hashOf = memoised((text: string) => store.putText(text).hash);
  const noteKnown = (trial: MutantTrial): void => {
    const hashes = trial.witnesses.map(({ text }) => hashOf(text));
    for (const each of additions.cases.filter(({ input }) => hashes.includes(input.hash))) {
      additions.need(each);
      for (const scope of each.scopes) trial.closed.add(scope);
    }
  };
  const commonestFirst = [...groupBy(holed, ({ witnesses }) => witnesses[0].text).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  for (const trial of commonestFirst.flat()) {
    const isFirst = commonestFirst.slice(0, FIRST_WITNESSES).some(([first]) => first === trial);
    if (isFirst) added.push(...(await addWitnesses(services, additions, trial, trial.holes.slice(0, 1))));
    noteKnown(trial);
    if (trial.openHoles.length > 0 && added.length > 0)
      await trial.inLane(services, (tester) => trial.meetNew(tester, added));
    added.push(...(await addWitnesses(services, additions, trial, trial.openHoles)));
    step();
  }
}

/** A case that is added only if the user confirms it. */
export interface UnconfirmedCase {
  readonly name: string;
  readonly bytes: number;
  readonly start: string;
  /** Where the cache holds it. */
  readonly inputFile: string;
}

const START_BYTES = 200;

/** Puts the inputs where the user can read them, and lists them with the smallest first. */
export function keepForReading(
  { store }: Services,
  scopes: Scopes,
  cases: readonly TestCase[],
): UnconfirmedCase[] {
  // The files of another audit stay apart.
  const folder = `audit-${hashValue(cases.map(({ name, input }) => [name, input.hash])).slice(0, 6)}`;
  return cases
    .toSorted((a, b) => a.input.size - b.input.size)
    .map(({ name, input }) => ({
      name,
      bytes: input.size,
      start: store.text(input, START_BYTES),
      inputFile: store.keep([scopes.whole.problem.id, folder, `${basename(name)}.in`], input),
    }));
}

/** It stores the cases, and makes them count in each subtask that names its cases. It gives those subtasks' names too. */
export function save(
  services: Services,
  scopes: Scopes,
  cases: readonly ScopedCase[],
): { added: TestCase[]; editedSubtasks: string[] } {
  const { problem } = scopes.whole;
  const names = cases.map(({ name }) => name);
  const globs = scopes.all.flatMap((scope) => {
    const missing = missingGlobs(scope, names);
    return scope.subtask && missing.length > 0 ? [[scope.subtask.name, missing] as const] : [];
  });
  // A glob without cases does no harm, so this comes first.
  if (globs.length > 0) saveInSubtasks(services.workspace.specFile(problem.id), problem.file, new Map(globs));
  const saved = saveCases(
    services,
    problem,
    cases.map(({ name, input }) => ({ name: name.slice("cases/".length), input })),
  );
  const outside = cases.filter(({ subtasks }) => !subtasks?.length);
  if (problem.subtasks.length > 0 && outside.length > 0)
    warn(
      services,
      `${formatNumber(outside.length)} of the new cases are in no subtask, so failing them costs no points.\nAdd ${AUDIT_PREFIX}* to the cases of the subtask whose bounds are the whole problem's.`,
    );
  return {
    added: saved.map(({ place }, at) => ({ ...cases[at], place })),
    editedSubtasks: globs.map(([name]) => name),
  };
}
