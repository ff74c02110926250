import { addNew } from "../../core/collections.ts";
import type { Duel } from "../../search/duel.ts";
import { inlineContent } from "../../store/content.ts";
import { freeNames, saveCases, type NewCase } from "../../suite/save-cases.ts";
import type { Auditing, Surviving } from "./fate.ts";
import { extremesOf, smallestByAnswer } from "./pool.ts";

/** Each witness and a larger one; then extremes and rare answers, where the mistakes that no mutant modelled hide. */
export async function closeHoles(
  duel: Duel,
  auditing: Auditing,
  holes: readonly Surviving[],
): Promise<string[]> {
  const { services, problem } = duel;
  const wanted = holes.flatMap(([{ line, kind }, { witness, larger }]) => [
    [`line-${line}-${kind}`, witness?.text],
    [`line-${line}-${kind}-larger`, larger?.text],
  ]);
  const broad = {
    extreme: extremesOf(problem, auditing.seed),
    "small-for-its-answer": smallestByAnswer(await auditing.pool()),
  };
  for (const [stem, texts] of Object.entries(broad)) {
    for (const text of texts) if (await duel.isValid(text)) wanted.push([stem, text]);
  }
  const free = freeNames(services, problem);
  const known = new Set(auditing.cases.map(({ input }) => input.hash));
  const cases = wanted.flatMap(([stem, text]): NewCase[] => {
    const input = inlineContent(text ?? "");
    return text !== undefined && addNew(known, input.hash)
      ? [{ name: free(`audit/${stem}`, true), input }]
      : [];
  });
  return saveCases(services, problem, cases).map(({ place }) => place.file ?? "");
}
