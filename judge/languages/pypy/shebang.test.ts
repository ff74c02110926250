import { expect, test } from "vitest";
import { SHEBANG, withShebang } from "./shebang.ts";

test.for([
  ["#!/usr/bin/env pypy3", true],
  ["#! /usr/bin/env -S pypy3.10 -u", true],
  ["#!/usr/bin/pypy", true],
  ["#!pypy3", true],
  ["#!/usr/bin/env pypy2", false],
  ["#!/home/pypy/bin/python3", false],
  ["# runs under pypy3", false],
])("%s is PyPy's: %s", ([line, expected]) => {
  expect(SHEBANG.test(String(line))).toBe(expected);
});

test.for([
  ["a = 1\n", "a = 1\n"],
  ["#!/usr/bin/env python3\na = 1\n", "a = 1\n"],
  ["#!/usr/bin/env pypy3\na = 1\n", "a = 1\n"],
  ["# coding: cp1251\na = 1\n", "# coding: cp1251\na = 1\n"],
  ["# A note.\n# coding: cp1251\na = 1\n", "# coding: cp1251\na = 1\n"],
])("%j gets the line", ([source, rest]) => {
  expect(withShebang(source)).toBe(`#!/usr/bin/env pypy3\n${rest}`);
});
