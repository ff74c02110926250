import { addNew, memoised } from "../../core/collections.ts";
import type { Services } from "../../grade/services.ts";
import { checkingFor, rulesFor } from "../../problem/problem.ts";
import type { Checking } from "../../problem/rules.ts";
import { Tester } from "../../search/tester.ts";
import { inlineContent } from "../../store/content.ts";
import { freeNames, saveCases, type NewCase } from "../../suite/save-cases.ts";
import { extremesOf, smallestByAnswer } from "./pool.ts";
import { AUDIT_FOLDER, witnessName, type AuditContext, type SurvivingMutant } from "./try-mutant.ts";

export const EXTREME = "extreme";

/** Each witness and a larger one; then extremes and rare answers, where the mistakes that no mutant modelled hide. */
export async function closeHoles(
  services: Services,
  context: AuditContext,
  holes: readonly SurvivingMutant[],
): Promise<string[]> {
  const { setUp } = context;
  const { problem } = setUp;
  const wanted = [
    ...holes.flatMap((hole) => [
      { stem: witnessName(hole), text: hole.witness?.text },
      { stem: `${witnessName(hole)}-larger`, text: hole.larger?.text },
    ]),
    ...extremesOf(problem, context.seed).map((text) => ({ stem: `${AUDIT_FOLDER}/${EXTREME}`, text })),
    ...smallestByAnswer(await context.pool()).map((text) => ({
      stem: `${AUDIT_FOLDER}/small-for-its-answer`,
      text,
    })),
  ];
  const free = freeNames(services, problem);
  // An input that is stored under other rules may catch nothing there.
  const known = memoised(
    (checking: Checking) =>
      new Set(
        context.cases
          .filter(({ name }) => checkingFor(problem, name) === checking)
          .map(({ input }) => input.hash),
      ),
  );
  const cases: NewCase[] = [];
  for (const { stem, text } of wanted) {
    const input = inlineContent(text ?? "");
    if (text === undefined || !addNew(known(checkingFor(problem, `cases/${stem}`)), input.hash)) continue;
    const name = free(stem, true);
    const tester = new Tester(services, { ...setUp, rules: rulesFor(problem, `cases/${name}`) });
    if (await tester.isValid(text)) cases.push({ name, input });
  }
  return saveCases(services, problem, cases).map(({ place }) => place.file ?? "");
}
