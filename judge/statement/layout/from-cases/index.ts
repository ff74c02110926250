import type { Layout, Part } from "../layout.ts";
import { matchLayout } from "../match.ts";
import { withLetters } from "./names.ts";
import { Search, type Draft } from "./search.ts";

const MOST_LAYOUTS = 5;
/** The search starts on so many of the shortest texts, as far as they are within so many characters. */
const SEARCHED = { texts: 8, characters: 2000 };
/** The texts that are checked here have so many characters in all. The validator reads the longer ones in any case. */
const CHECKED = 200_000;
const MOST_SEARCHES = 3;
const FREE_LINES: Layout = [
  { kind: "repeat", of: [{ kind: "line", slots: [{ kind: "text", name: "S" }], words: "" }], words: "" },
];

/** It finds the shape of an input from its cases alone. The most plausible layout comes first. */
export function layoutsFromCases(texts: readonly string[]): Layout[] {
  const sorted = [...new Set(texts)].toSorted((a, b) => a.length - b.length);
  if (sorted.length === 0) return [];
  const checked = shortest(sorted, ({ length }) => length);
  const searched = shortest(sorted, ({ length }) => length, SEARCHED.characters).slice(0, SEARCHED.texts);
  for (let searches = 1; ; searches++) {
    const layouts = layoutsOf(searched).slice(0, 2 * MOST_LAYOUTS);
    // The shortest texts are often too plain, so one that refutes the best layout joins them.
    const misfit = layouts[0] && checked.find((text) => !matchLayout(layouts[0], text));
    if (misfit === undefined || searched.includes(misfit) || searches === MOST_SEARCHES) {
      const fits = (layout: Layout): boolean => checked.every((text) => matchLayout(layout, text));
      const fitting = layouts.filter(
        (layout, index) => (index === 0 && misfit === undefined) || fits(layout),
      );
      return fitting.length > 0 ? fitting.slice(0, MOST_LAYOUTS) : [FREE_LINES];
    }
    searched.push(misfit);
  }
}

/** It takes the first of some sorted texts, and the next ones as far as they are within so many characters. */
export function shortest<T>(texts: readonly T[], sizeOf: (text: T) => number, characters = CHECKED): T[] {
  return texts.filter((text, index) => (characters -= sizeOf(text)) >= 0 || index === 0);
}

function layoutsOf(texts: readonly string[]): Layout[] {
  const split = texts.map((text) =>
    (text.trim() ? text.trimEnd().split("\n") : []).map((line) =>
      line.trim() ? line.trimEnd().split(" ") : [],
    ),
  );
  const search = new Search();
  const drafts: Draft[] = [];
  const mark = split[0].at(-1)?.join(" ") ?? "";
  if (isEndMark(mark) && split.every((lines) => lines.at(-1)?.join(" ") === mark)) {
    const end: Part = {
      kind: "line",
      slots: mark.split(" ").map((text) => ({ kind: "literal", text })),
      words: "",
    };
    for (const draft of search.drafts(split.map((lines) => lines.slice(0, -1)))) {
      const last = draft.layout.at(-1);
      // The mark explains the number of rounds.
      if (last?.kind === "repeat" && !last.times)
        drafts.push({
          ...draft,
          layout: [...draft.layout, end],
          cost: draft.cost - 1.5 * ((last.of.length > 1 ? 3 : 1) + texts.length),
        });
    }
  }
  drafts.push(...search.drafts(split));
  const layouts = drafts
    .toSorted((a, b) => a.cost - b.cost)
    .slice(0, 4 * MOST_LAYOUTS)
    .map(({ layout }) => withLetters(layout));
  return [...new Map(layouts.map((layout) => [JSON.stringify(layout), layout])).values()];
}

const isEndMark = (line: string): boolean => /^((0|-1)( 0| -1)*|[#.*]|end)$/i.test(line);
