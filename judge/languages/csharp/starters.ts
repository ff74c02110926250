// These programs build under both toolchains, so they have a class and name their usings.
import type { NamedFiles } from "../../problem/rules.ts";
import { reopened } from "../../program/abilities/starter.ts";

function program(usings: readonly string[], body: string): string {
  return `${usings.map((name) => `using ${name};\n`).join("")}\nclass Program\n{\n    static void Main()\n    {\n${body}    }\n}\n`;
}

export const SELF_TEST = program(["System"], "        Console.WriteLine(Console.ReadLine());\n");

export const EXAMPLE = program(
  ["System", "System.Linq"],
  `        var words = Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
        Console.WriteLine(words.Skip(1).Sum(word => long.Parse(word)));
`,
);

export function starter(files: NamedFiles): string {
  const opening = reopened(files, (file, mode) =>
    mode === "r"
      ? `        Console.SetIn(new StreamReader(${file}));\n`
      : `        Console.SetOut(new StreamWriter(${file}) { AutoFlush = true });\n`,
  );
  return program(["System", "System.Collections.Generic", "System.IO", "System.Linq"], opening);
}
