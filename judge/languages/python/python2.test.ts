import { expect, test } from "vitest";
import { isPython2 } from "./python2.ts";

test.for([
  "#!/usr/bin/env python2\nprint(1)",
  'print "yes"',
  "if a: print b",
  "print(raw_input())",
  "read = raw_input\nprint(read())",
  "try:\n  print(raw_input())\nexcept:\n  pass",
])("%j is Python 2", (text) => {
  expect(isPython2(text)).toBe(true);
});

test.for([
  "#!/usr/bin/env python3\nprint(input())",
  '# print this\nprint("print that", "raw_input()")',
  "raw_input = input\nprint(raw_input())",
  "def xrange(n): return range(n)\nprint(xrange(1))",
  "try:\n  input = raw_input\nexcept:\n  pass",
  "if sys.version_info < (3,): range = xrange",
  "from past.builtins import xrange\nprint(xrange(1))",
])("%j runs as Python 3", (text) => {
  expect(isPython2(text)).toBe(false);
});
