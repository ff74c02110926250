import { expect, test } from "vitest";
import { declaredIn, isProgram, mainClassOf, withoutConsoleMark } from "./source.ts";

test.for([
  ["Console.WriteLine(1);", true],
  ["using System;\nusing var file = Open();", true],
  ["using (var file = Open()) { }", true],
  ["using static System.Math;\nusing Pair = (int, int);\nstatic int F() => 1;", true],
  ["class A { async static public Task<int> Main(string[] args) => 0; }", true],
  ["#nullable enable\nusing Map = Dictionary<int, int>;\nnamespace A;\nclass B { }", false],
  ['global using System;\n[assembly: Title("]")]\n', false],
  ["[Serializable] class A { }", false],
  ["/* int n;\n*/ static class A { } // static void Main() {", false],
  ['record A { string B = @"\\"; string C = """\nstatic void Main() {"""; }', false],
  ["class A { void Main() { } }", false],
  ["", false],
] as const)("%j is a program: %s", ([source, expected]) => {
  expect(isProgram(source)).toBe(expected);
});

test.for([
  ["namespace A.B { class C { } class D { class E { static void Main() { } } } }", "A.B.D.E"],
  [
    "namespace A;\nrecord B(int C);\nclass D { char E = '{'; void F<T>() where T : class { } static int Main() => 0; }",
    "A.D",
  ],
  ["Run();\nclass A { static void Main() { } }", undefined],
])("%j starts at %s", ([source, expected]) => {
  expect(mainClassOf(source)).toBe(expected);
});

test("a source declares its types and its extension methods", () => {
  const source =
    "record struct A; static class B { static T C<T>(this T t) where T : class => D(this); } // enum E";
  expect(declaredIn(source)).toEqual(["A", "B", "C"]);
});

test("only the console's own encoding loses its byte order mark", () => {
  const kept = 'var text = "OutputEncoding = Encoding.UTF8;"; var file = Encoding.UTF8;\n';
  expect(withoutConsoleMark(`${kept}Console.OutputEncoding = System.Text.Encoding.UTF8;`)).toBe(
    `${kept}Console.OutputEncoding = new global::System.Text.UTF8Encoding(false);`,
  );
});
