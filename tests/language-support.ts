// The tests of C# and Kotlin share these. A build takes seconds there, so one program plays many parts.
import { expect } from "vitest";
import { SANDBOX } from "./class-support.ts";
import { inFolder } from "./exchange-support.ts";
import { problem, SAMPLE } from "./support.ts";

/** No test is about time, so each has plenty. */
export const LIMITS = "limits: { time: 30s, memory: 256MiB }\n";

export const outcome = (verdict, message: string | RegExp = "") => [
  verdict,
  typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
];

export const AC = outcome("AC");

/** Runs one source on each input, whose answer is "ok". Gives the verdict and message of each. */
export async function outcomesOf(refilled, name, source, inputs, options = {}) {
  const cases = inputs.flatMap((input, at) => [
    [`cases/p/${at}.in`, `${input}\n`],
    [`cases/p/${at}.ans`, "ok\n"],
  ]);
  const folder = refilled(problem(LIMITS, { [name]: source }, Object.fromEntries(cases)));
  const [solution] = (await folder.json("p --all", options)).solutions;
  if (solution.cases.length === 0) return solution.message;
  return Object.fromEntries(
    solution.cases.map((each) => [inputs[each.name.slice("cases/".length)], [each.verdict, each.message]]),
  );
}

const byName = (results, key) =>
  Object.fromEntries(results.map((each) => [each[key], [each.verdict, each.message]]));

/** Judges solutions that should add two numbers. */
export async function judged(refilled, solutions, options = {}, others = {}) {
  const folder = refilled(problem(LIMITS + SAMPLE, solutions, others));
  return byName((await folder.json("p", options)).solutions, "name");
}

/** Grades each student's files as a hand-in that should add two numbers. */
export async function graded(refilled, students, options = {}) {
  const files = Object.entries(students).map(([name, own]) => inFolder(`class/${name}`, own));
  const folder = refilled(problem(LIMITS + SAMPLE, undefined, Object.assign({}, ...files)));
  return byName((await folder.json(`grade p class${SANDBOX}`, options)).submissions, "student");
}

/** These inputs tell a program what to do with its memory and its stack. Sizes are in MiB. */
export const TRUE_LIMITS = {
  "large-garbage 120": AC,
  "small-garbage 120": AC,
  "small-garbage 400": outcome("MLE"),
  "array 210": AC,
  "array 4000": outcome("MLE", "one allocation"),
  "deep 1000000": AC,
  endless: [expect.stringMatching(/^(MLE|RE)$/), expect.stringContaining("recursion was too deep")],
};

/** One program is the generator, the validator and the checker of p, and the interactor of q, by its last argument. */
export function problemsWithTools(name, source) {
  const tool = (role) => `{ run: ../${name}, protocol: testlib, args: [${role}] }`;
  const answering = (text) => `console.log("${text}");\n`;
  return {
    [`problems/${name}`]: source,
    "problems/p/problem.yaml": `${LIMITS}reference: right.js
generated: [{ name: g, run: ../${name}, args: [generate] }]
validator: ${tool("validate")}
checker: ${tool("check")}`,
    "solutions/p/right.js": answering("3"),
    "solutions/p/wrong.js": answering("4"),
    "solutions/p/odd.js": answering("three"),
    "problems/q/problem.yaml": `${LIMITS}interactor: ${tool("interact")}\nsamples: [{ input: 1 2 }]`,
  };
}
