// What is told of each student's hunt.
import { basename } from "node:path";
import { showCall } from "../../../core/call.ts";
import { groupBy } from "../../../core/collections.ts";
import { formatCount } from "../../../core/units.ts";
import { largestSize } from "../../../input/bounds.ts";
import type { Problem } from "../../../problem/problem.ts";
import { isLenient } from "../../../problem/rules.ts";
import type { CommonHunt } from "./common.ts";
import type { ClassCounterexample, FailureGroup, HuntedHandIn } from "./found.ts";
import type { Witness } from "./pool.ts";
import type { Failure, HuntedProgram } from "./programs.ts";
import { MOST_REPORTED_BYTES } from "./turn.ts";

/** To pass fewer inputs than this says next to nothing. */
export const LEAST_INPUTS = 100;

export const failureIn = ({ failure, secretFailure }: HuntedProgram): Failure | undefined =>
  failure ?? secretFailure;

export const studentsIn = (programs: readonly HuntedProgram[]): string[] =>
  programs.flatMap(({ owners }) => owners.map(({ student }) => student));

export function keepInput({ services, scope }: CommonHunt, { input }: Witness): string {
  return services.store.keep([scope.id, "class", `${input.hash.slice(0, 8)}.in`], input);
}

export function huntsOf({ input }: Problem, program: HuntedProgram): HuntedHandIn[] {
  const { owners, tried, fault } = program;
  const reason =
    fault ?? (tried < LEAST_INPUTS ? `Only ${formatCount(tried, "input")} could be tried.` : undefined);
  const ending: Pick<HuntedHandIn, "finding" | "reason"> = failureIn(program)
    ? { finding: "fails" }
    : { finding: reason ? "unfinished" : "nothing", reason };
  const reachedBounds = program.largestSize >= (input ? largestSize(input) : 0);
  return owners.map(({ student }) => ({ student, ...ending, tried, reachedBounds }));
}

/** Each owner gets it with their own file's name, since the first one's may tell who else has this program. */
export function counterexamplesOf(
  common: CommonHunt,
  { owners }: HuntedProgram,
  { witness, verdict, message, expected, actual, shown, isShrunk }: Failure,
  { withheld, savedAs }: Pick<ClassCounterexample, "withheld" | "savedAs">,
): [student: string, ClassCounterexample][] {
  const { signature } = common.scope;
  const isWhole = witness.input.size <= MOST_REPORTED_BYTES;
  const input = common.services.store.text(witness.input, MOST_REPORTED_BYTES);
  const facts = {
    input,
    inputFile: isWhole ? undefined : keepInput(common, witness),
    call: signature && isWhole ? showCall(signature, input) : undefined,
    expected,
  };
  return owners.map(({ student, main }) => {
    const own = (text: string): string =>
      text === input || text === expected
        ? text
        : text.replaceAll(basename(owners[0].main), () => basename(main));
    const parts = withheld ? [] : shown.map((part) => ({ ...part, text: own(part.text) }));
    const told = { actual: own(actual), verdict, message: own(message), savedAs, shrunk: isShrunk };
    return [student, { ...facts, ...told, withheld, shown: parts }];
  });
}

/** Where prompts do not count, only the last number of an output says whether it is wrong as another is. */
export function groupsOf(
  { services, rules }: CommonHunt,
  programs: readonly HuntedProgram[],
): FailureGroup[] {
  const token = isLenient(rules) ? /-?\d+(?:\.\d+)?/g : /\S+/g;
  const valuesIn = (output: string): string | undefined =>
    output
      .match(token)
      ?.slice(isLenient(rules) ? -1 : 0)
      .join(" ");
  const failed = programs.flatMap((program) => {
    const failure = failureIn(program);
    return failure ? { program, ...failure } : [];
  });
  const groups = groupBy(failed, ({ witness, verdict, actual }) =>
    [witness.input.hash, verdict, verdict === "WA" && valuesIn(actual)].join(),
  );
  return Array.from(groups.values(), (alike) => ({
    students: studentsIn(alike.map(({ program }) => program)),
    input: services.store.text(alike[0].witness.input, MOST_REPORTED_BYTES),
    verdict: alike[0].verdict,
  })).toSorted((a, b) => b.students.length - a.students.length);
}
