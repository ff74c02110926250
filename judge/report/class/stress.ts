// What a hunt through a class found, for the terminal, the feedback and the teacher's page.
import { groupBy } from "../../core/collections.ts";
import { markup, type Markup } from "../../core/markup.ts";
import { listNames } from "../../core/names.ts";
import { formatCount, formatDuration, formatNumber } from "../../core/units.ts";
import { describeUnread } from "../../core/unread.ts";
import { shorten } from "../../core/visible.ts";
import type { ClassResult } from "../../workflows/class/results.ts";
import type { ClassCounterexample, ClassStress, FailureGroup } from "../../workflows/class/stress/found.ts";
import { table as htmlTable } from "../html/table.ts";
import { dimParagraph, headerRow, inline, paragraph, stack, table, type Look } from "../text.ts";
import { indented, inWords, renderShown, shownMarkup } from "./shown.ts";

const MOST_GROUPS = 10;
const MOST_PAGE_CHARACTERS = 2000;

const brief = (text: string, most = 24): string =>
  shorten(
    text
      .slice(0, 4 * most)
      .trim()
      .replaceAll("\n", " / "),
    most,
  );

function counterexampleOf({ submissions }: ClassResult, student: string): ClassCounterexample | undefined {
  return submissions.find((each) => each.student === student)?.counterexample;
}

function groupRow(result: ClassResult, { students, input, verdict }: FailureGroup, most?: number): string[] {
  const { call, expected = "", actual = "" } = counterexampleOf(result, students[0]) ?? {};
  return [
    verdict,
    ...[call ?? input, expected, verdict === "WA" ? actual : ""].map((text) => brief(text, most)),
  ];
}

function describeHunt({ hunts, huntMs, seed, interrupted }: ClassStress): string {
  const failing = hunts.filter(({ finding }) => finding === "fails").length;
  return `The hunt found a failing input for ${failing} of ${formatCount(hunts.length, "hand-in")}, in ${formatDuration(huntMs)} with the seed ${seed}.${interrupted ? " It was interrupted." : ""}`;
}

function describeWrong({ wrongFullMarks: wrong, unread }: ClassStress): string | undefined {
  const is = unread.length > 0 ? "may be" : wrong.length > 1 ? "are" : "is";
  return wrong.length > 0
    ? `${formatCount(wrong.length, "hand-in")} with full marks ${is} wrong: ${wrong.join(", ")}`
    : undefined;
}

function describeOffer({ offer, isFewest, saveWith }: ClassStress): { before: string; after: string } {
  const cases = formatCount(offer.length, "new case");
  const fewer = isFewest ? "" : " With more time, fewer might do.";
  return saveWith.length > 0
    ? {
        before: `${cases} would catch them all.${fewer}`,
        after: `No mark was changed. To add ${offer.length > 1 ? "them" : "it"}, give the same command again with: ${saveWith.join(" ")}\nHand out the feedback only after that, since the feedback of this run may show these inputs.`,
      }
    : {
        before: `Added ${cases}, to catch them all.`,
        after: "These marks are from before that. Grade again, so that everyone is marked on the same cases.",
      };
}

function describeNothing({ hunts }: ClassStress): string | undefined {
  const quiet = hunts.filter(({ finding }) => finding === "nothing");
  if (quiet.length === 0) return undefined;
  const fewest = formatNumber(Math.min(...quiet.map(({ tried }) => tried)));
  return `Nothing was found for ${formatCount(quiet.length, "hand-in")}, on at least ${fewest} inputs each. That is no proof.`;
}

/** Gives all that keeps the teacher from taking the result as it stands. */
function cautionsOf(result: ClassResult, { hunts, groups, unread, wrongFullMarks }: ClassStress): string[] {
  const { submissions } = result;
  const naming = (some: readonly { student: string }[], say: (names: string) => string): string | false =>
    some.length > 0 && say(listNames(some.map(({ student }) => student)));
  const quiet = hunts.filter(({ finding }) => finding === "nothing");
  const failing = new Set(
    submissions.filter(({ verdict }) => verdict !== "AC").map(({ student }) => student),
  );
  const unfinished = hunts.filter(({ finding }) => finding === "unfinished");
  const byReason = groupBy(unfinished, ({ reason = "" }) => (reason.startsWith("Only ") ? "" : reason));
  const passing = submissions.length - failing.size;
  const agreeing = groups.at(0)?.students.filter((student) => wrongFullMarks.includes(student)).length ?? 0;
  return stack(
    Array.from(byReason, ([reason, some]) =>
      naming(some, (names) =>
        reason === ""
          ? `The hunt was too short to tell anything of ${names}. Give it more --time or --inputs.`
          : `The hunt could not be done for ${names}.\n${reason}`,
      ),
    ),
    naming(
      quiet.filter(({ reachedBounds }) => !reachedBounds),
      (names) => `The hunt did not come to the largest inputs for ${names}.`,
    ),
    naming(
      quiet.filter(({ student }) => failing.has(student)),
      (names) => `A case fails, but no other failing input was found, for ${names}.`,
    ),
    naming(
      submissions.filter(({ counterexample }) => counterexample?.withheld === "secret"),
      (names) => `The feedback shows no input for ${names}, since it would give a secret case away.`,
    ),
    agreeing >= 3 &&
      2 * agreeing > passing &&
      "Most hand-ins with full marks fail in one way. Check that the statement allows that input, and that the reference is right on it.",
    unread.length > 0 &&
      groups.length > 0 &&
      `These inputs may be forbidden, so the feedback shows none. If you have read them and all are allowed, give --save --yes.\n${describeUnread(unread)}`,
  );
}

/** There are none without --stress. Otherwise they start with an empty line. */
export function stressLines(result: ClassResult, look: Look): string[] {
  const { stress } = result;
  if (!stress) return [];
  const { red, yellow, dim } = look.chalk;
  const { groups, offer } = stress;
  const [wrong, nothing, offered] = [describeWrong(stress), describeNothing(stress), describeOffer(stress)];
  const rows = groups
    .slice(0, MOST_GROUPS)
    .map((group) => [...groupRow(result, group), listNames(group.students)]);
  const cases = offer.map(({ input, inputFile, savedAs, catches }) => [
    brief(input),
    `catches ${catches.length}`,
    { text: savedAs ?? look.path(inputFile), paint: dim },
  ]);
  return stack(
    "",
    paragraph(describeHunt(stress), look),
    rows.length > 0 && table([headerRow(["", "input", "expected", "output", "students"], [], look), ...rows]),
    groups.length > MOST_GROUPS &&
      dim(`  and ${groups.length - MOST_GROUPS} more, which --html and --json list`),
    nothing && dimParagraph(nothing, look),
    cautionsOf(result, stress).map((text) => paragraph(text, look).map((line) => yellow(line))),
    wrong && [
      "",
      paragraph(inline(wrong), look).map((line) => red.bold(line)),
      offered.before,
      table(cases),
      paragraph(offered.after, look),
    ],
  );
}

/** They end with an empty line. */
export function stressFeedback({ verdict, message, call, shown, withheld }: ClassCounterexample): string[] {
  if (withheld === "unread") return [];
  if (withheld)
    return [
      "Your program fails on an input that cannot be shown, since it would give a secret case away.",
      "",
    ];
  return stack(
    `An input on which your program fails: ${inWords(verdict)}`,
    message !== "" && indented(message),
    call !== undefined && ["  Call:", indented(call)],
    renderShown(shown),
    "  It was found after the marking, and takes nothing off your score.",
    "",
  );
}

/** It stands beside the student's source. */
export function counterexampleMarkup(found: ClassCounterexample): Markup {
  const { verdict, message, input, expected, actual, shown, withheld } = found;
  const texts = Object.entries({ Input: input, Expected: expected, "Its output": actual });
  const parts = withheld ? texts.map(([label, text]) => ({ label, text, moreBytes: 0 })) : shown;
  const cut = parts.map(({ label, text, moreBytes }) => ({
    label,
    text: text.slice(0, MOST_PAGE_CHARACTERS),
    moreBytes: moreBytes + Buffer.byteLength(text.slice(MOST_PAGE_CHARACTERS)),
  }));
  return markup`<h3>A failing input: ${verdict}</h3>${
    withheld !== null && markup`<p class="soft">The feedback does not show it.</p>`
  }<pre>${shorten(message, MOST_PAGE_CHARACTERS)}</pre>${shownMarkup(cut)}`;
}

export function stressSection(result: ClassResult): Markup | undefined {
  const { stress } = result;
  if (!stress) return undefined;
  const [wrong, offered] = [describeWrong(stress), describeOffer(stress)];
  const groups = stress.groups.map((group) => [group.students.join(", "), ...groupRow(result, group, 80)]);
  const cases = stress.offer.map(({ input, catches, savedAs }) => [
    brief(input, 80),
    catches.join(", "),
    savedAs ?? "",
  ]);
  const notes = stack(describeNothing(stress), cautionsOf(result, stress));
  return markup`<h2>Failing inputs</h2><p>${describeHunt(stress)}</p>${
    wrong &&
    markup`<p><strong>${wrong}</strong></p><p>${offered.before}</p>${htmlTable("New cases", ["Input", "Catches", "Saved as"], cases, 2)}<p>${offered.after}</p>`
  }${
    groups.length > 0 &&
    htmlTable(
      "Students who fail in the same way",
      ["Students", "Verdict", "Input", "Expected", "Output"],
      groups,
      4,
    )
  }${notes.map((note) => markup`<p>${note}</p>`)}`;
}
