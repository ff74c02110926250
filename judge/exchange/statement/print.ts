// A problem's statement, or a contest's booklet, as a PDF or as a page.
import { formatPlace, JudgeError, UsageError, type Place } from "../../core/errors.ts";
import { listNames } from "../../core/names.ts";
import { MIB } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { Contest } from "../../problem/contest.ts";
import { loadProblem } from "../../problem/load.ts";
import type { Problem } from "../../problem/problem.ts";
import { Solutions } from "../../program/solutions.ts";
import {
  placeSamples,
  timeIn,
  withoutTitle,
  wordsIn,
  type Booklet,
  type Image,
  type Sheet,
} from "../../statement/index.ts";
import { withTimeLimit } from "../../suite/time-limit.ts";
import { printedStatementsOf, statementIn, type StatementFile } from "./files.ts";
import { StatementFolder } from "./folder.ts";
import { pageOf } from "./page.ts";
import { pdfOf, type Printing } from "./pdf.ts";
import { loadPicture, type Picture } from "./pictures.ts";
import { readWhole, type Whole } from "./read.ts";
import { shownSamples } from "./samples.ts";
import { Typst } from "./typst.ts";
import { describeWrongBound, wrongBoundsIn } from "./wrong-bounds.ts";

export { canPrintPdf } from "./typst.ts";

export interface PrintOptions {
  readonly kind: "pdf" | "html";
  /** By default it is English, or else the first that there is. */
  readonly language?: string;
}

function chosenStatement(
  { workspace }: Services,
  { id, file }: Problem,
  language: string | undefined,
): StatementFile {
  const chosen = statementIn(workspace, id, language);
  if (chosen) return chosen;
  const all = printedStatementsOf(workspace, id);
  const own = file.replace(
    /problem\.yaml$/,
    language && language !== "en" ? `statement.${language}.md` : "statement.md",
  );
  if (all.length === 0) throw new UsageError(`${id} has no statement.\nWrite ${own}.`);
  const languages = listNames(all.map((each) => each.language));
  throw new UsageError(
    `${id} has no statement in ${quote(language!)}.\nIt has: ${languages}. Or write ${own}.`,
  );
}

/** A limit that is still a rule could not be derived. */
const timeText = ({ limits, timeRule }: Problem, language: string): string | undefined =>
  timeRule ? undefined : timeIn(language, limits.timeMs / 1000, "second");
const memoryText = ({ limits }: Problem): string => `${Number((limits.memoryBytes / MIB).toFixed(2))} MiB`;

function factsOf(problem: Problem, language: string, points: number | undefined): Sheet["facts"] {
  const { checking } = problem;
  const words = wordsIn(language);
  const files = checking.kind === "batch" ? checking.files : {};
  const facts: [string, string | undefined][] = [
    [words.time, timeText(problem, language)],
    [words.memory, memoryText(problem)],
    [words.input, files.input],
    [words.output, files.output],
    [words.points, points?.toString()],
  ];
  return facts.flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
}

class Printer {
  readonly problems: Problem[] = [];
  readonly sheets: Sheet[] = [];
  readonly #services: Services;
  readonly #options: PrintOptions;
  readonly #pictures = new Map<Image, Picture>();
  readonly #labels: { text: string; place: Place }[] = [];
  #typst: Typst | undefined;

  constructor(services: Services, options: PrintOptions) {
    this.#services = services;
    this.#options = options;
    if (options.kind === "pdf")
      this.#typst = new Typst("A PDF", "A page needs nothing more: give --out a name that ends in .html.");
  }

  readonly #needTypst = (): Typst =>
    (this.#typst ??= new Typst("A picture that is a PDF", "Or save the picture as SVG or PNG."));

  /** A statement that is only a PDF is shown page by page. */
  #pagesOf(folder: StatementFolder, file: string): Whole {
    const place = { file: folder.show(file) };
    const whole: Image = { kind: "image", typed: file, paths: [file], description: "", scale: 1, place };
    const pdf = loadPicture(folder, whole);
    const pages = Array.from({ length: this.#needTypst().pagesIn(pdf) }, (_, at): Image => ({
      ...whole,
      width: { amount: 1, unit: "share" },
      page: at + 1,
    }));
    return {
      nodes: pages.map((page) => ({ kind: "block", role: "center", children: [page] })),
      pictures: new Map(pages.map((page) => [page, pdf])),
    };
  }

  /** A statement is still of use where its time limit cannot be measured. */
  async #timed(problem: Problem, solutions: Solutions): Promise<Problem> {
    return withTimeLimit(this.#services, problem, solutions).catch((error: unknown) => {
      if (!(error instanceof JudgeError) || this.#services.signal.aborted) throw error;
      warn(
        this.#services,
        `The statement of ${problem.id} shows no time limit. Write one in ${problem.file}.\n${error.message}`,
      );
      return problem;
    });
  }

  async add(id: string, label?: string, points?: number): Promise<void> {
    const services = this.#services;
    const written = loadProblem(services.workspace, id);
    const statement = chosenStatement(services, written, this.#options.language);
    const { file, kind, language } = statement;
    for (const warning of written.warnings) warn(services, warning);
    const solutions = new Solutions(services.workspace, written, services.languages);
    const problem = await this.#timed(written, solutions);
    const folder = new StatementFolder(services.workspace, problem);
    const { nodes, pictures } =
      kind === "pdf" ? this.#pagesOf(folder, file) : readWhole(folder, problem, statement);
    for (const [image, picture] of pictures) this.#pictures.set(image, picture);
    for (const wrong of wrongBoundsIn(services.workspace, problem, statement))
      warn(services, `${formatPlace(wrong)}: ${describeWrongBound(wrong)}\nMend the one that is wrong.`);
    const place = { file: problem.file };
    const { title = [{ kind: "text", text: problem.title, place }], body } = withoutTitle(nodes);
    if (kind !== "pdf") placeSamples(body, await shownSamples(services, { problem, solutions }, folder));
    const facts = factsOf(problem, language, points);
    this.#labels.push({ text: [label, ...facts.flat()].join(" "), place });
    this.problems.push(problem);
    this.sheets.push({ label, title, language, facts, body, isFacsimile: kind === "pdf" });
    services.signal.throwIfAborted();
  }

  print(cover?: Booklet["cover"], place: Place = {}): Buffer {
    const { sheets } = this;
    const labels = [...this.#labels, { text: cover ? [cover.title, ...cover.head].join(" ") : "", place }];
    const printing: Printing = {
      cover,
      sheets,
      language: sheets[0].language,
      pictures: this.#pictures,
      labels,
    };
    return this.#options.kind === "pdf"
      ? pdfOf(this.#needTypst(), printing)
      : pageOf(printing, this.#needTypst);
  }
}

export async function printStatement(
  services: Services,
  id: string,
  options: PrintOptions & { readonly label?: string },
): Promise<Buffer> {
  const printer = new Printer(services, options);
  await printer.add(id, options.label);
  return printer.print();
}

/** The start is shown as it was written, so the machine's own zone does not count. */
function linesOf({ start, durationMs }: Contest, language: string): string[] {
  const style = { dateStyle: "long", timeStyle: "short", timeZone: "UTC" } as const;
  const format = new Intl.DateTimeFormat([language === "en" ? "en-GB" : language, "en-GB"], style);
  const minutes = Math.round((durationMs ?? 0) / 60_000);
  const day =
    start && `${format.format(new Date(`${start.slice(0, 19)}Z`))} (UTC${start.slice(19).replace("Z", "")})`;
  const length = [
    minutes >= 60 ? timeIn(language, Math.floor(minutes / 60), "hour") : [],
    minutes % 60 > 0 ? timeIn(language, minutes % 60, "minute") : [],
  ];
  return [day ?? "", length.flat().join(" ")].filter((line) => line !== "");
}

export async function printBooklet(
  services: Services,
  contest: Contest,
  options: PrintOptions,
): Promise<Buffer> {
  const printer = new Printer(services, options);
  const points = contest.problems.map((each) =>
    contest.scoring === "points" ? (each.points ?? 100) : undefined,
  );
  for (const [at, { id, label }] of contest.problems.entries()) await printer.add(id, label, points[at]);
  const { language } = printer.sheets[0];
  const words = wordsIn(language);
  const cover = {
    title: contest.title,
    lines: linesOf(contest, language),
    head: [
      "",
      words.problem,
      words.time,
      words.memory,
      ...(contest.scoring === "points" ? [words.points] : []),
    ],
    rows: printer.problems.map((problem, at) => [
      timeText(problem, language) ?? "",
      memoryText(problem),
      ...(points[at] === undefined ? [] : [String(points[at])]),
    ]),
  };
  return printer.print(cover, { file: contest.file });
}
