// The fewest new cases that catch every wrong program with full marks.
import { JudgeError } from "../../../core/errors.ts";
import { inOrder } from "../../../grade/in-order.ts";
import type { Tester } from "../../../search/tester.ts";
import { fewest } from "./fewest.ts";
import { bySize, type Witness } from "./pool.ts";
import type { HuntedProgram } from "./programs.ts";
import type { Rounds } from "./rounds.ts";
import { stands } from "./turn.ts";

export interface Offer {
  readonly cases: readonly Witness[];
  readonly isFewest: boolean;
}

/** `counts` says whether an input would cost marks as a case. Others are offered only for want of such a one. */
export async function offerFor(
  { common, pool, budget, stop }: Rounds,
  wrong: readonly HuntedProgram[],
  counts: (witness: Witness) => boolean,
): Promise<Offer> {
  const { services, secrets, scope } = common;
  const textOf = ({ input }: Witness): string => services.store.text(input);
  const all = [...new Set([...pool.shared, ...wrong.flatMap(({ fails }) => [...fails])])]
    .filter((witness) => !secrets.has(textOf(witness)) || wrong.some(({ fails }) => fails.has(witness)))
    .toSorted(bySize);
  const counting = new Set(all.filter(counts));
  // These are what it fails, and what its lane says that it fails.
  const suspected = new Map(wrong.map((program) => [program, new Set(program.fails)]));
  let isWhole = true;
  const goesOn = (): boolean => (isWhole &&= !stop.aborted && budget.msLeft > 0);

  async function onEach(
    work: (program: HuntedProgram, tester: Tester, own: Set<Witness>) => Promise<void>,
  ): Promise<void> {
    let done = 0;
    await inOrder(services, [...suspected], async ([program, own]) => {
      services.emit({
        kind: "progress",
        activity: `Choosing cases for ${scope.id}`,
        done: done++,
        total: wrong.length,
      });
      try {
        await work(program, common.testerFor(program.lane, 1).until(stop), own);
      } catch (error) {
        if (!(error instanceof JudgeError) && !stop.aborted) throw error;
        isWhole = false;
        suspected.set(program, new Set(program.fails));
      } finally {
        await program.lane.close();
      }
    });
  }

  await onEach(async (_, tester, own) => {
    const left = [...pool.shared].filter((witness) => !own.has(witness));
    while (left.length > 0 && goesOn())
      for (const pair of await tester.outcomes(left.map(textOf))) {
        const [witness] = left.splice(0, 1);
        if (await tester.looksWrong(pair)) own.add(witness);
      }
  });

  // Real runs are dear, so only the pairs that a choice relies on get one. Each that passes means choosing again.
  for (;;) {
    const needs = Array.from(suspected.values(), (own) => {
      const costly = [...own].filter((witness) => counting.has(witness));
      return costly.length > 0 ? new Set(costly) : own;
    });
    const { chosen, isExact } = fewest(all, needs);
    const isSure = ([{ fails }, own]: [HuntedProgram, Set<Witness>]): boolean =>
      chosen.every((witness) => fails.has(witness) || !own.has(witness));
    if ([...suspected].every(isSure)) return { cases: chosen, isFewest: isExact && isWhole };
    await onEach(async ({ fails }, tester, own) => {
      for (const witness of chosen.filter((each) => own.has(each) && !fails.has(each))) {
        const isCaught = chosen.some((each) => fails.has(each));
        const found = isCaught && !goesOn() ? undefined : await tester.confirm({ text: textOf(witness) });
        if (found && (await stands(tester, found))) fails.add(witness);
        else own.delete(witness);
      }
    });
  }
}
