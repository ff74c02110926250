// The words by which a student says which exercise follows.

const EXERCISE = [
  "exercise|exer|exo|ex|task|problem[ae]?|problème|prob|question|ques|q|program|solution|answer|ans",
  "aufgabe|übung|ejercicio|exercice|exercício|exercicio|exercici|esercizio|questão|pregunta|tarea",
  "opgave|oppgave|opdracht|uppgift|övning|tehtävä|zadanie|zad|úloha|úkol|feladat|soru|soal|bài|câu",
  "задача|задание|завдання|упражнение|άσκηση|תרגיל|שאלה|تمرين|سؤال|問題|課題|演習|問|练习|習題|习题|题目|第|문제|과제",
].join("|");
const NUMBER = String.raw`\d+(?:\.\d+)*(?:[a-z]\b)?`;
const NAMED = new RegExp(
  String.raw`^(?:(?:solution|answer) (?:to|for|of) )?(?:${EXERCISE})(?:[ ._:#№-]*(?:n[or]?[.°º]? ?)?(${NUMBER})|[ ._-]+([a-z]|[ivx]+|one|two|three|four|five)(?= *(?:$|[^\p{L}' ])))`,
  "iu",
);
const NUMBERED = new RegExp(String.raw`^(?:part +(\w+)|\(?(${NUMBER}|[a-z])(?:\)|[.:](?!\d)))`, "i");
const HEADING = /^\s*(#|\*\*|__|<h\d|<b>|<strong>)/;
const MOST_IN_HEADING = 100;

export interface Label {
  /** These are its own words alone, such as "Exercise 2". */
  readonly name: string;
  /** It is the whole line. */
  readonly heading: string;
  readonly number: string;
  /** It has a word such as "Exercise". A number alone may also count the steps of one program. */
  readonly isNamed: boolean;
}

function withoutMarkup(line: string): string {
  return line
    .slice(0, 10 * MOST_IN_HEADING)
    .replace(/<[^<>]*>|[*`\\]|__|@title/g, "")
    .replace(/^[\s#/>=~_-]+|[\s#/=~_-]+$/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, MOST_IN_HEADING);
}

export function labelOf(line: string): Label | undefined {
  const heading = withoutMarkup(line);
  const named = NAMED.exec(heading);
  const found = named ?? NUMBERED.exec(heading);
  // A comment may hold old code, as `q1 = 0` is, or an example, as "ex: 5" is.
  if (!found || /^(?:\w+ *[-+]?=|ex:)/i.test(heading)) return undefined;
  const number = (found.at(1) ?? found[2]).toLowerCase();
  return { name: found[0].replace(/[.:]$/, ""), heading, number, isNamed: named !== null };
}

/** An exercise's own text may mention another, or list steps. So a heading counts first, and then a first line. */
export function labelIn(notes: readonly string[]): Label | undefined {
  const all = notes.map((note) => note.split("\n").filter((line) => line.trim() !== ""));
  const kinds = [all.flat().filter((line) => HEADING.test(line)), all.flatMap((lines) => lines.slice(0, 1))];
  const labels = [...kinds, all.flat()].map((lines) => lines.flatMap((line) => labelOf(line) ?? []));
  const named = labels.map((own) => own.findLast(({ isNamed }) => isNamed)).find(Boolean);
  return named ?? labels[0].at(-1) ?? labels[1].at(-1);
}

/** Gives the line that introduces a cell, whether or not it has a label. */
export function headingIn(notes: readonly string[]): string | undefined {
  const lines = notes.flatMap((note) => note.split("\n")).filter((line) => withoutMarkup(line) !== "");
  const line = lines.find((each) => HEADING.test(each) && !/^\s*# /.test(each)) ?? lines.at(-1);
  return labelIn(notes)?.heading ?? (line && withoutMarkup(line));
}
