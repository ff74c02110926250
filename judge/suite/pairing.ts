// Matches inputs with answers by the usual habits: 1.in with 1.out or 1.ans, input1.txt with
// output1.txt, in/1.txt with out/1.txt, task.in.1 with task.out.1, and 01 with 01.a.
import { sortNaturally } from "../core/names.ts";

export interface Pair {
  /** The path less what marked the file as an input. It may be empty, as for input.txt. */
  readonly name: string;
  readonly input: string;
  readonly answer: string | undefined;
}

export interface Pairing {
  readonly pairs: readonly Pair[];
  readonly unpaired: readonly string[];
}

type FileRole = "input" | "answer";

interface ReadName {
  readonly path: string;
  readonly role: FileRole | undefined;
  readonly name: string;
}

const INPUT = "inputs?|inp|in";
const ANSWER = "expected[-_ ]?outputs?|outputs?|answers?|expected|out|ans";
const BY_EXTENSION = new RegExp(`^(.*)\\.(?:(${INPUT})|${ANSWER}|a|ok|sol|exp)$`, "is");
const BY_WORD = new RegExp(`^(.*?)[-_. ]?(?<!\\p{L})(?:(${INPUT})|${ANSWER})(?!\\p{L})([-_. ]?)(.*)$`, "isu");
const BY_HUMP = /^(.*\p{Ll})(?:(Input|In)|Output|Out|Answer|Ans)(?!\p{Ll})([-_. ]?)(.*)$/su;
const BY_FOLDER = new RegExp(`^(?:(${INPUT})|${ANSWER})$`, "i");
const NOT_A_CASE = /^(readme|licen[cs]e|notes?|statement)\b|\.(?!\d+$)\w+$/i;

function read(path: string): ReadName {
  const folders = path.split("/");
  const file = (folders.pop() ?? "").replace(/\.(txt|dat)$/i, "");
  const marker = folders.map((folder) => BY_FOLDER.exec(folder)).findLast(Boolean);
  const named = (stem: string, isInput: string | undefined, hasRole = true): ReadName => ({
    path,
    role: hasRole ? (isInput ? "input" : "answer") : undefined,
    name: [...folders.filter((folder) => !BY_FOLDER.test(folder)), stem].filter(Boolean).join("/"),
  });
  const byExtension = BY_EXTENSION.exec(file);
  if (byExtension) return named(byExtension[1], byExtension[2]);
  const byWord = NOT_A_CASE.test(file.replace(/\.(in|out)\.\w+$/i, ""))
    ? null
    : (BY_WORD.exec(file) ?? BY_HUMP.exec(file));
  // In out/fill-in.txt the folder is the marker, and the word only part of a name.
  const [, before, isInput, gap, after] = byWord ?? [];
  if (byWord && (!marker || before === ""))
    return named(before && after ? before + (gap || "-") + after : before + after, isInput);
  return named(file, marker?.[1], Boolean(marker) && !NOT_A_CASE.test(file));
}

/** `named` says that the user named each file, so that one which is no answer is meant as an input. */
export function pairFiles(paths: readonly string[], named = false): Pairing {
  const readings = sortNaturally(paths).map(read);
  const answers = new Map<string, string>();
  // Where both are there, .ans is the jury's and .out someone's attempt.
  for (const { role, name, path } of readings.toReversed())
    if (role === "answer") answers.set(name.toLowerCase(), path);
  const hasMarkedInputs = readings.some(({ role }) => role === "input");
  const isInput = ({ role, name }: ReadName): boolean => {
    if (role !== undefined) return role === "input";
    return (
      named ||
      answers.has(name.toLowerCase()) ||
      (!hasMarkedInputs && !NOT_A_CASE.test(name.replace(/.*\//, "")))
    );
  };
  const pairs = readings
    .filter(isInput)
    .map(({ name, path }) => ({ name, input: path, answer: answers.get(name.toLowerCase()) }));
  const used = new Set(pairs.flatMap(({ input, answer }) => [input, answer]));
  return { pairs, unpaired: readings.map(({ path }) => path).filter((path) => !used.has(path)) };
}
