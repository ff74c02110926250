// This makes up Python programs that look like a class's work, for the tests and the benchmark of --similar.
import { Random } from "../../judge/core/random.ts";

const NAMES = ["a", "b", "n", "total", "best"];

/** One seed gives one function of 13 lines, which two seeds give by no likely chance. */
export function madeUpFunction(seed: number): string {
  const random = new Random(seed);
  const name = (): string => random.pick(NAMES);
  function value(depth = 2): string {
    if (depth === 0) return random.chance(0.6) ? name() : String(random.int(0, 99));
    const [left, right] = [value(random.int(0, depth - 1)), value(random.int(0, depth - 1))];
    return random.pick([
      `${left} ${random.pick(["+", "-", "*", "%", "//", "&"])} ${right}`,
      `${random.pick(["min", "max", "pow", "divmod"])}(${left}, ${right})`,
      `items[${left}]`,
    ]);
  }
  const head = (): string =>
    random.pick([
      `for i in range(${value()})`,
      `${random.pick(["if", "while"])} ${value()} ${random.pick(["<", ">=", "==", "!="])} ${value(1)}`,
    ]);
  const step = (): string =>
    random.pick([`${name()} = ${value()}`, `${name()} += ${value()}`, `items.append(${value()})`]);
  const blocks = Array.from({ length: 4 }, () => `    ${head()}:\n        ${step()}\n    ${step()}\n`);
  return `def part${seed}(items, ${NAMES.join(", ")}):\n${blocks.join("")}`;
}

export function madeUpProgram(...seeds: number[]): string {
  return seeds.map(madeUpFunction).join("\n");
}

/** Changes its names, its comments and its layout. */
export function disguised(program: string, mark = "x"): string {
  return program
    .replace(/\b(?:a|b|n|i|total|best|items|part\d+)\b/g, (name) => `${mark}_${name}`)
    .replaceAll(":\n", ":  # It's my own.\n\n")
    .replaceAll(", ", ",")
    .replaceAll("    ", "\t");
}
