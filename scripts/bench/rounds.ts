// This measures how `judge cases` draws and validates rounds that depend on each other.
import { folderOf, interleaved, JUDGE, timed, write, type Row } from "./tools.ts";

const points = (count: number): string =>
  `repeat: { times: ${count}, distinct: [x, y], of: [{ line: { x: 1..1e9, y: 1..1e9 } }] }`;
const times = (count: number): string =>
  `repeat: { times: ${count}, distinct: t, sorted: t, of: [{ line: { t: 1..1e9 } }] }`;
const list = (count: number): string => `list: { length: ${count}, each: 1..1e9 }`;

function drawing(item: string): () => Promise<number> {
  const root = folderOf({});
  let groups = 0;
  return async () => {
    // A new group is drawn anew, and the supervisor stays compiled.
    write(root, { "problems/p/problem.yaml": `input: [{ ${item} }]\ngenerated: [{ name: a${groups++} }]` });
    return (await timed(root, [...JUDGE, "cases", "p"])).ms;
  };
}

function row(name: string, must: number, work: string, baseline: string): Row {
  return { name, must, measure: () => interleaved(5, drawing(work), drawing(baseline)) };
}

export const ROUNDS: readonly Row[] = [
  row("draw, validate: 2e5 distinct points / a list of 4e5", 2, points(2e5), list(4e5)),
  row("draw, validate: 2e5 rising times / a list of 2e5", 2, times(2e5), list(2e5)),
  row("draw, validate: 2e6 distinct points / 2e5", 15, points(2e6), points(2e5)),
  row("draw, validate: 2e6 rising times / 2e5", 15, times(2e6), times(2e5)),
];
