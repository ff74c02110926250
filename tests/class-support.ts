// The tests of judge grade share a course whose problem adds two numbers.
import { zipSync } from "fflate";
import { hasSandbox, problem } from "./support.ts";

export const SANDBOX = hasSandbox ? "" : " --sandbox off";

export const SPEC = "limits: { time: 1s }\nreference: sum.ts\nsamples:\n  - { input: 1 2, output: 3 }\n";
const CASES = { "cases/p/a.in": "2 2\n", "cases/p/b.in": "70001 2\n", "cases/p/c.in": "80001 5\n" };
export const course = (others = {}, spec = SPEC) => problem(spec, undefined, { ...CASES, ...others });

export const RIGHT = "print(sum(map(int, input().split())))\n";
export const SMALL = "a, b = map(int, input().split())\nprint(a + b if a < 80000 else 0)\n";
export const IN_C =
  '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';

/** A file whose content is `{ link }` becomes one. */
export const zip = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries<string & { link?: string }>(files).map(([name, body]) => [
          name,
          typeof body.link === "string"
            ? [Buffer.from(body.link), { os: 3, attrs: 0o120777 << 16 }]
            : Buffer.from(body),
        ]),
      ),
    ),
  );
