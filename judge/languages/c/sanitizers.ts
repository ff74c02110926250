// This sets up the address and undefined-behaviour sanitizers of gcc and clang, and reads their reports.
import { shorten } from "../../core/visible.ts";
import { ABORTED, type Sanitizers } from "../../program/abilities/sanitizers.ts";

// With -O0, nothing undefined is optimised away before it is seen. It also compiles soonest.
const FLAGS = [
  "-O0",
  "-g1",
  "-fsanitize=address,undefined,float-cast-overflow",
  "-fno-sanitize-recover=all",
  "-D_GLIBCXX_ASSERTIONS",
];
// Contest programs free nothing, so leaks are not reported.
const ENV = { ASAN_OPTIONS: "detect_leaks=0" };
const WITH_STACKS = {
  ASAN_OPTIONS: `${ENV.ASAN_OPTIONS}:handle_abort=1:print_legend=0`,
  UBSAN_OPTIONS: "print_stacktrace=1",
};

const REPORT =
  /(?:runtime error: |ERROR: AddressSanitizer: (?!stack-overflow|failed|out.of.memory)|(?=Assertion '))(.+?)(?: on (?:unknown )?address.*)?$/m;
const MEANINGS: readonly (readonly [RegExp, string])[] = [
  [/-buffer-(over|under)flow|^Assertion '__(n|pos) <=? (this->)?size\(\)'/, "an index is out of range"],
  [/^Assertion '!(this->)?empty\(\)'/, "the container is empty"],
  [/^heap-use-after-free/, "memory is used after it was freed, or after its container grew"],
  [/^SEGV/, "a pointer or an index leads nowhere"],
  [/^ABRT/, ABORTED],
];

export const SANITIZERS: Sanitizers = {
  flags: FLAGS,
  env: (withStacks) => (withStacks ? WITH_STACKS : ENV),
  reportIn(stderr) {
    const report = REPORT.exec(stderr);
    if (!report) return undefined;
    const what = shorten(report[1], 200);
    const meaning = MEANINGS.find(([pattern]) => pattern.test(what))?.[1];
    const message = meaning ? `${meaning} (${what.replace(/\.$/, "")})` : what;
    return { message, index: report.index };
  },
};
