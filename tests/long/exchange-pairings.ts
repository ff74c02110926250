// A problem is made for every pairing of a protocol, a kind of score and a kind of subtasks. Each has five cases, whose input and
// answer are one number. An output is right if it is that number, and partly right if it has .25 after it.
import { stringify } from "yaml";

const SCORES = ["none", "shares", "points"];

const script = (text) => `#!/bin/sh\n${text}\n`;
const scripted = (name, protocol) => ({ run: name, scripts: true, protocol });

/** These say how a script ends on an output that is right, partly right or wrong. A share is given only where it is not whole. */
const ENDINGS = {
  icpc: {
    none: ["exit 42", "exit 42", "exit 43"],
    shares: ["exit 42", 'echo 0.4 >"$3/score_multiplier.txt"; exit 42', "exit 43"],
    points: [10, 4, 0].map((points) => `echo ${points} >"$3/score.txt"; exit ${points ? 42 : 43}`),
  },
  testlib: {
    none: ["exit 0", "exit 0", "exit 1"],
    shares: ["exit 0", 'echo "partially correct (40) " >&2; exit 40', "exit 1"],
    points: [10, 4, 0].map((points) => `echo "points ${points}" >&2; exit 7`),
  },
};

const OBTAINING = {
  icpc: { checker: "read got", interactor: "echo $n; read got" },
  testlib: { checker: 'read got <"$2"', interactor: 'echo $n; read got; echo "$got" >"$2"' },
};

/** With `passes`, a first output that is not wrong leads to a second pass. */
function program(protocol, role, scores, passes = 1) {
  const [right, partial, wrong] = ENDINGS[protocol][scores];
  const feedback = protocol === "icpc" ? '"$3"' : "feedback";
  const again = `[ -f ${feedback}/once ] || [ "\${got%.25}" != $n ] || { : >${feedback}/once; echo $n >${feedback}/nextpass.in; }`;
  return script(`read n <"$1"; ${OBTAINING[protocol][role]}
${passes > 1 ? again : ""}
case $got in $n) ${right} ;; $n.25) ${partial} ;; *) ${wrong} ;; esac`);
}

const byScript =
  (protocol, role, passes = 1) =>
  (scores) => ({
    spec: { [role]: scripted("tool", protocol), ...(passes > 1 && { passes }) },
    files: { "tool/run": program(protocol, role, scores, passes) },
  });

/** The kit has no way to give points. */
const byKit =
  (role, passes = 1) =>
  (scores) => {
    const main = role === "checker" ? "check" : "interact";
    const source = `import { accept, ${main}, nextPass, reject } from "knight-judge/kit";
${main}(({ input, output, say, memo }) => {
  const n = input.word();
  say?.(n);
  const got = output.word();
  if (got !== n && got !== n + ".25") reject("no");
  if (${passes > 1} && memo === undefined) nextPass(n);
  else if (got !== n) accept("nearly, at least"${scores === "shares" ? ", 0.4" : ""});
});
`;
    const spec = { [role]: { run: "tool.js" }, ...(passes > 1 && { passes }) };
    return scores === "points" ? undefined : { spec, files: { "tool.js": source } };
  };

const builtIn = (checker) => (scores) =>
  scores === "none" ? { spec: { checker: { tolerance: 0.3, exponents: true, ...checker } } } : undefined;

/** This source needs no scripts while it gives no scores. */
function inC(scores) {
  const giving = {
    none: "",
    shares: 'if (got != n) fputs("0.4", fopen(strcat(path, "score_multiplier.txt"), "w"));',
    points: 'fputs(got == n ? "10" : "4", fopen(strcat(path, "score.txt"), "w"));',
  };
  const source = `#include <stdio.h>
#include <string.h>
int main(int count, char **args) {
  char path[4096];
  double n, got;
  strcpy(path, args[3]);
  if (fscanf(fopen(args[1], "r"), "%lf", &n) < 1 || scanf("%lf", &got) < 1 || (got != n && got != n + 0.25)) return 43;
  ${giving[scores]}
  return 42;
}
`;
  return { spec: { checker: { run: "tool.c" } }, files: { "tool.c": source } };
}

const PROTOCOLS = {
  "built-in tokens": builtIn({}),
  "built-in lines": builtIn({ mode: "lines" }),
  "kit checker": byKit("checker"),
  "kit interactor": byKit("interactor"),
  "kit passes": byKit("checker", 2),
  "icpc checker": inC,
  "icpc interactor": byScript("icpc", "interactor"),
  "icpc passes": byScript("icpc", "checker", 2),
  "testlib checker": byScript("testlib", "checker"),
  "testlib interactor": byScript("testlib", "interactor"),
  "testlib interactor with passes": byScript("testlib", "interactor", 2),
  "interactor and checker": (scores) => ({
    spec: { interactor: scripted("tool", "testlib"), checker: scripted("then", "icpc") },
    files: { "tool/run": program("testlib", "interactor", scores), "then/run": script("exit 42") },
  }),
  // The second one's score replaces the first one's, which is of the other kind.
  "two checkers": (scores) => ({
    spec: { checker: [scripted("tool", "icpc"), scripted("then", "testlib")] },
    files: {
      "tool/run": program("icpc", "checker", scores === "points" ? "shares" : "none"),
      "then/run": program("testlib", "checker", scores),
    },
  }),
  "a checker for one case": (scores) => ({
    spec: {
      checker: scripted("tool", "icpc"),
      overrides: [{ cases: "cases/b-2", checker: scripted("other", "testlib") }],
    },
    files: {
      "tool/run": program("icpc", "checker", scores),
      "other/run": script('read got <"$2"; [ "${got%.25}" = 5 ]'),
    },
  }),
};

const a = { name: "a", cases: "cases/a-*" };
const b = { name: "b", cases: "cases/b-*" };

/** A checker's points are 10 for a right output. */
const SUBTASKS = {
  none: undefined,
  "worst case, shared": [
    { ...a, points: 8 },
    { name: "both", cases: "cases/*", points: 30 },
  ],
  sum: [
    { ...a, points: 20, scoring: "sum" },
    { name: "rest", cases: ["sample/*", "cases/b-*"], points: 50, scoring: "sum" },
  ],
  "weights, and cases in no subtask": [{ ...b, points: 20, scoring: "sum", weights: { "cases/b-2": 3 } }],
  needs: [
    { name: "samples", cases: "sample/*", points: 0 },
    { ...a, points: 10, needs: "samples" },
    { ...b, points: 20, scoring: "sum", needs: "a" },
    { name: "last", cases: "cases/b-1", points: 7, needs: "b" },
  ],
  "default graders": [
    { ...a, points: 20, scoring: "sum" },
    { ...b, points: 15, grader: { args: ["sum"], acceptScore: 10 } },
    { name: "better", points: 20, of: ["a", "b"], grader: { args: ["max"] } },
    { name: "last", cases: "cases/b-1", points: 10, needs: "a", grader: { args: ["avg"], acceptScore: 10 } },
  ],
  "own grader": [
    {
      name: "both",
      cases: "cases/*",
      points: 100,
      grader: { run: "grader", scripts: true, acceptScore: 10 },
    },
  ],
};

/** Each case counts once more than the one before it. */
const GRADER = script(`awk '{ sum += NR * $2 } END { print "AC", sum }'`);

const printing = (wrong, partial) => `#include <stdio.h>
int main(void) {
  int n;
  if (scanf("%d", &n) == 1) printf("%d%s\\n", ${wrong} ? 0 : n, ${partial} ? ".25" : "");
}
`;

const SOLUTIONS = {
  "right.c": printing("0", "0"),
  "partly.c": printing("0", "n % 2"),
  "early.c": printing("n == 2", "n == 4"),
  "late.c": printing("n == 5", "n == 3"),
  "wrong.c": printing("1", "0"),
};

const CASES = { "a-1": 2, "a-2": 3, "b-1": 4, "b-2": 5 };

/** Gives the files of a problem called `id`. */
export function filesOf(id, { spec, files = {} }) {
  const whole = {
    samples: [{ input: "1", output: "1" }],
    expect: { "early.c": "WA", "late.c": "WA", "wrong.c": "WA" },
    ...spec,
  };
  const hasGrader = spec.subtasks?.some(({ grader }) => grader?.run);
  const beside = { "problem.yaml": stringify(whole), ...(hasGrader && { "grader/run": GRADER }), ...files };
  return Object.fromEntries([
    ...Object.entries(beside).map(([name, text]) => [`problems/${id}/${name}`, text]),
    ...Object.entries(SOLUTIONS).map(([name, text]) => [`solutions/${id}/${name}`, text]),
    ...Object.entries(CASES).flatMap(([name, n]) =>
      ["in", "ans"].map((ending) => [`cases/${id}/${name}.${ending}`, `${n}\n`]),
    ),
  ]);
}

export const PAIRINGS = Object.entries(PROTOCOLS).flatMap(([protocol, make]) =>
  SCORES.flatMap((scores) => {
    const made = make(scores);
    return Object.entries(made ? SUBTASKS : {}).map(([kind, subtasks]) => ({
      name: `${protocol} / ${scores} / ${kind}`,
      protocol,
      scores,
      kind,
      files: {},
      ...made,
      spec: { ...made!.spec, subtasks },
    }));
  }),
);
