import { expect, test } from "vitest";
import { declaredIn, isProgram, kotlinNames } from "./source.ts";

const MAIN = "fun main() {}";
const STATIC = "@JvmStatic fun main(args: Array<String>) {}";

test.for([
  ["p/main.kt", MAIN, "MainKt"],
  ["a-b c.d.kt", MAIN, "A_b_c_dKt"],
  ["1.kt", MAIN, "_1Kt"],
  ["é.kt", `package a.\`in\`;\n${MAIN}`, "a.in.ÉKt"],
  ["a.kt", `@file:JvmName("B")\npackage c\n${MAIN}`, "c.B"],
  ["a.kt", `@file:[Suppress("x") JvmName(name = "B")]\n${MAIN}`, "B"],
  ["a.kt", `// @file:JvmName("B")\n/* /* */\npackage c\n*/ ${MAIN}`, "AKt"],
  ["a.kt", `object B { ${STATIC} }\n${MAIN}`, "AKt"],
  ["a.kt", `class B\nobject C { val d = B::class; object D : E(1) { ${STATIC} } }`, "C$D"],
  ["a.kt", `class B(val c: () -> Unit = {}) { companion object Named { ${STATIC} } }`, "B"],
  ["a.kt", `val b = "\${"}" + '"'} {"\nval c = """{ \${1} """"\nobject D { ${STATIC} }`, "D"],
])("%s with %j starts at %s", ([path, source, className]) => {
  expect(kotlinNames(source, path)).toEqual({ className });
});

test.for([
  ["suspend fun main() = run()", true],
  [`class A { ${MAIN} }`, false],
  [`class A\nfun b() { ${MAIN} }`, false],
  [`val a = """\n${MAIN}"""`, false],
  [`/* ${MAIN}`, false],
] as const)("%j is a program: %s", ([source, expected]) => {
  expect(isProgram(source)).toBe(expected);
});

test("a source declares what lies at its top level, but a program's variables are its own", () => {
  const source =
    "data class A(val b: Int) { fun c() {} }\nfun <T : Comparable<T>> List<T>.d() {}\nval e = 1\nfun interface F {}\n";
  expect(declaredIn(source)).toEqual(["A", "d", "e", "F"]);
  expect(declaredIn(source + MAIN)).toEqual(["A", "d", "F", "main"]);
});
