import * as z from "zod/mini";
import { ascending } from "../../core/collections.ts";
import { scopeAt } from "../bounds.ts";
import type { Context } from "../describe.ts";
import { allFields, type Description, type Item, type SumBound } from "../description.ts";
import { DeadEnd } from "../draw.ts";
import { cutBlock, editEach, isCut, resized, spansAt, without } from "../edit.ts";
import { derive, estimate, min, type Expression } from "../expression.ts";
import { nameKey, sizeKey } from "../keys.ts";
import type { Listing } from "../listing.ts";
import { printInput, printLines } from "../print.ts";
import type { Range } from "../range.ts";
import { atMost, validSize } from "../requirements.ts";
import { surveyLength } from "../survey.ts";
import { measure, repair, type Value } from "../value.ts";
import { anyPlace, edited } from "../variety/sequences.ts";
import type { WrittenItem } from "./index.ts";

interface RepeatSpec {
  readonly name: string;
  readonly times: Range;
  readonly body: Description;
  readonly sums: readonly SumBound[];
}

export type WrittenRepeat = { name?: string; times: string; of: WrittenItem[]; sum?: Record<string, string> };

export const repeatKeys = (item: z.ZodMiniType<WrittenItem>) =>
  ({
    name: nameKey(),
    times: sizeKey("How many times, or a range where the input does not say"),
    of: z.array(item),
    sum: z.optional(z.record(z.string(), sizeKey("The most that this may add up to over all the repeats"))),
  }) as const;

export function describeRepeat(written: WrittenRepeat, context: Context): Item {
  const times = context.at("times").range(written.times);
  const inner = context.nested();
  const body = inner.at("of").items(written.of);
  const sums = Object.entries(written.sum ?? {}).map(([of, most]) => ({
    of: inner.at("sum", of).expression(inner.known.get(of) === "word" ? `len(${of})` : of),
    most: context.at("sum", of).expression(most.replace(/^[01]?\.\./, "")),
  }));
  return repeatItem({ name: written.name ?? "repeat", times, body, sums });
}

/** The name under which one round's share of a sum is kept in the scope. */
const shareName = (sum: SumBound): string => `share of ${sum.of.text}`;
const sumTooLarge = (sum: SumBound): string => `the sum of ${sum.of.text} passes ${sum.most.text}`;

/** By their text, with the digits of a number taken together. */
function byText(a: Value, b: Value): number {
  const [first, second] = [a, b].map((round) =>
    printInput(round).replace(/\d+/g, (digits) => digits.padStart(20, "0")),
  );
  return ascending(first, second);
}

function* everyRounds(listing: Listing, { times, body, sums }: RepeatSpec): Generator<Value[]> {
  const { scope } = listing;
  const limits = sums.map(({ most }) => most.evaluate(scope));
  function* withAmounts(): Generator<{ round: Value; amounts: bigint[] }> {
    for (const round of listing.items(body))
      yield { round, amounts: sums.map(({ of }) => of.evaluate(scope)) };
  }
  let known: { round: Value; amounts: bigint[] }[] | undefined;
  for (const count of listing.lengths(times)) {
    const choices = count > 0 ? (known ??= listing.choices(withAmounts())) : [];
    const least = limits.map((limit, at) => choices.map(({ amounts }) => amounts[at]).reduce(min, limit));
    const allows = (start: readonly number[]): boolean =>
      limits.every(
        (limit, at) =>
          start.reduce(
            (total, pick) => total + choices[pick].amounts[at],
            least[at] * BigInt(count - start.length),
          ) <= limit,
      );
    for (const picks of listing.sequences(choices.length, count, sums.length > 0 ? allows : undefined))
      yield picks.map((pick) => choices[pick].round);
  }
}

export function repeatItem(spec: RepeatSpec): Item<readonly Value[]> {
  const { name, times, body, sums } = spec;
  const boundsName = times.varies ? name : undefined;
  return {
    blocks: [body],
    sizes: [times],
    sums,
    boundsName,
    requirements: validSize(times, name),
    addLookaheads(lookaheads, earlier) {
      const withBody = lookaheads.addBlock(body, earlier);
      for (const sum of sums) {
        const key = shareName(sum);
        const share: Expression = { text: "", names: [key], evaluate: (scope) => scope.get(key) ?? 0n };
        const total = derive("", [times.low, sum.of], (count, each) => count * each);
        lookaheads.add(atMost(sum.of, share, sumTooLarge(sum)), withBody.slice(earlier.length));
        lookaheads.add(atMost(total, sum.most, sumTooLarge(sum)), withBody, earlier);
      }
    },
    narrow(narrowing) {
      const narrowed = narrowing.name === boundsName ? narrowing.range(times) : times;
      return repeatItem({ ...spec, times: narrowed, body: narrowing.block(body) });
    },
    read(parser) {
      const { reader, scope } = parser;
      const [fewest, most] = times.ends(scope).map(Number);
      const totals = sums.map(() => 0n);
      const rounds: Value[] = [];
      for (let count = 0; count < most; count++) {
        const rewind = reader.bookmark();
        if (count >= fewest && reader.atTextEnd()) break;
        const round = count < fewest ? parser.items(body) : parser.attempt(body);
        if (!round) break;
        sums.forEach((sum, index) => {
          if ((totals[index] += sum.of.evaluate(scope)) <= sum.most.evaluate(scope)) return;
          rewind();
          const message = `the sum of ${sum.of.text} reaches ${totals[index]}; allowed: at most ${sum.most.text}`;
          throw reader.error(message, reader.offset);
        });
        if (parser.keep) rounds.push(round);
      }
      return rounds;
    },
    draw(drawing) {
      const { scope } = drawing;
      const count = drawing.length(times);
      drawing.spend(count);
      const left = sums.map((sum) => sum.most.evaluate(scope));
      const lowest =
        drawing.style.isGreedy && sums.length > 0 ? scopeAt(allFields(body), "low", scope) : undefined;
      const shareOf = (index: number, sharers: bigint): bigint =>
        lowest ? left[index] - (sharers - 1n) * estimate(sums[index].of, lowest) : left[index] / sharers;
      const rounds: Value[] = [];
      drawing.depth++;
      while (rounds.length < count) {
        sums.forEach((sum, index) =>
          scope.set(shareName(sum), shareOf(index, BigInt(count - rounds.length))),
        );
        const round = drawing.items(body);
        const spent = sums.find((sum, index) => (left[index] -= sum.of.evaluate(scope)) < 0n);
        if (spent && rounds.length >= times.low.evaluate(scope)) break;
        if (spent) throw new DeadEnd(sumTooLarge(spent));
        rounds.push(round);
      }
      drawing.depth--;
      return rounds;
    },
    every: (listing) => everyRounds(listing, spec),
    survey: (rounds, survey) => surveyLength(survey, rounds.length, times),
    print: (rounds, lines) => rounds.forEach((round) => printLines(round, lines)),
    measure: (rounds, size) => rounds.forEach((round) => measure(round, size)),
    *removals(rounds, level) {
      if (times.varies) for (const span of spansAt(rounds.length, level)) yield () => without(rounds, span);
    },
    cut: (rounds, cut) =>
      (isCut(times.high, cut) ? without(rounds, cut) : rounds).map((round) => cutBlock(round, cut)),
    walk: (rounds, walk) => rounds.map((round) => walk.block(round)),
    edit(rounds, { drawing }) {
      // A new round may use all of each sum: the parser then says whether that was too much.
      for (const sum of sums) drawing.scope.set(shareName(sum), sum.most.evaluate(drawing.scope));
      const { random } = drawing;
      const fresh = (): Value => drawing.items(body);
      if (rounds.length > 0 && random.chance(0.2))
        return rounds.with(anyPlace(rounds.length, random), fresh());
      return edited(rounds, random, times.varies ? fresh : undefined, byText);
    },
    editBlocks: editEach,
    repair: (rounds, scope) => resized(rounds, times, scope).map((round) => repair(round, scope)),
  };
}
