// Which of a student's programs goes to which exercise: by `file`, else by its name, else by the samples that it passes.
import { listNames } from "../../core/names.ts";
import { mayRead, sideFileSigns } from "../../program/projects/conventions.ts";
import { chooseForOne } from "./choose-for-one.ts";
import { ARCHIVE, askedBy, MOST_TRIALS, whyNothing } from "./choose.ts";
import { claimOf, shareOut, type Claim } from "./claims.ts";
import { namesOfExercise, type Exercise } from "./exercise.ts";
import { ZIP, type HandIn } from "./hand-in.ts";
import type { FileNames, HandedFile } from "./handed-file.ts";
import { namer } from "./named-for.ts";
import { sourcesOf } from "./programs.ts";
import { settle, type Choice } from "./settle.ts";
import { StudentPrograms, type Trial } from "./student-programs.ts";

export const NOT_HANDED_IN = "Nothing was handed in for it.";

const listed = (files: readonly FileNames[]): string => listNames(files.map(({ shown }) => shown));

class Assigner {
  readonly #handIn: HandIn;
  readonly #exercises: readonly Exercise[];
  readonly #trial: Trial;
  readonly #programs: StudentPrograms;
  readonly #sources: readonly HandedFile[];
  readonly #choices = new Map<number, Choice>();
  /** These have their exercise. */
  readonly #placed = new Set<HandedFile>();

  constructor(handIn: HandIn, student: string, exercises: readonly Exercise[], trial: Trial) {
    this.#handIn = handIn;
    this.#exercises = exercises;
    this.#trial = trial;
    this.#programs = new StudentPrograms(handIn, student, exercises, trial);
    this.#sources = sourcesOf(handIn.files);
  }

  get #open(): number[] {
    return [...this.#exercises.keys()].filter((at) => !this.#choices.has(at));
  }

  #isUsed(file: HandedFile): boolean {
    if ([file, ...(file.parts ?? [])].some((each) => this.#placed.has(each))) return true;
    const isCopy = [...this.#placed].some(({ text }) => text === file.text);
    return isCopy && !this.#open.some((at) => this.#programs.isNamedFor(file, at));
  }

  /** Gives the exercise to these programs, unless it has one already. */
  async #give(at: number, programs: readonly HandedFile[], caveat?: string): Promise<void> {
    for (const file of programs) this.#placed.add(file);
    if (programs.length === 0 || this.#choices.has(at)) return;
    const possiblePrograms = programs.map((file) => this.#programs.possible(file, at));
    const settled = await settle({ possiblePrograms, isUnasked: false }, "", (each) =>
      this.#trial(this.#exercises[at], each),
    );
    const choice =
      typeof settled === "string"
        ? { why: settled, sources: programs }
        : { ...settled, caveat: settled.caveat ?? caveat };
    this.#choices.set(at, choice);
  }

  async #giveWhere(
    sources: readonly HandedFile[],
    isFor: (file: FileNames, at: number) => boolean,
  ): Promise<void> {
    for (const [at, exercise] of this.#exercises.entries()) {
      const own = sources.filter((file) => isFor(file, at));
      // What cannot be read may have been the program.
      const trouble = this.#handIn.troubles.find(
        (file) => isFor(file, at) && sideFileSigns(file.shown, exercise.languages) === 0,
      );
      if (trouble && !this.#choices.has(at))
        this.#choices.set(at, { why: `${trouble.shown} ${trouble.why}.`, sources: own });
      await this.#give(at, this.#programs.among(own, exercise));
    }
  }

  async #giveByFileAndName(): Promise<void> {
    const all = [...this.#sources, ...this.#handIn.troubles];
    const asked = this.#exercises.map(({ globs }) => askedBy<FileNames>(globs, all));
    // One file may hold several functions, but a program that reads its input solves one problem.
    const isAsked = (file: FileNames, at: number): boolean =>
      asked[at].includes(file) &&
      (this.#exercises[at].isFunction || asked.filter((own) => own.includes(file)).length === 1);
    await this.#giveWhere(this.#sources, isAsked);
    await this.#giveWhere(
      [...this.#sources.filter((file) => !this.#programs.isAside(file)), ...this.#programs.parts],
      (file, at) =>
        !asked.some((_, other) => isAsked(file, other)) &&
        this.#programs.namingsOf(file).some((each) => each.at === at && each.strength === "name"),
    );
  }

  /** A source with a function of the name that was asked for is meant for it, whatever else it holds. */
  async #giveByFunction(): Promise<void> {
    const bare = (text: string): string => text.replaceAll("_", "").toLowerCase();
    for (const at of this.#open) {
      const exercise = this.#exercises[at];
      const { signature } = exercise.problem;
      if (!signature) continue;
      const hasName = ({ text = "" }: HandedFile): boolean =>
        bare(text).split(/\W+/).includes(bare(signature.name));
      // A mistake in another exercise of a notebook must not cost this one.
      const having = this.#sources
        .map((file) => file.parts?.find(hasName) ?? file)
        .filter((file) => !this.#programs.isAside(file) && hasName(file));
      const named = having.filter((file) => this.#programs.isNamedFor(file, at));
      const meant =
        named.length > 0 ? named : having.filter(({ text }) => !mayRead(exercise.languages, text));
      await this.#give(at, this.#programs.among(meant, exercise));
    }
  }

  #caveatOn({ program, homes }: Claim<HandedFile>, at: number): string | undefined {
    if (homes.length > 1) return "It could be for another problem too, but that has a program.";
    const isLabelled = this.#programs.namingsOf(program).some(({ strength }) => strength !== "hint");
    return isLabelled && !this.#programs.isNamedFor(program, at)
      ? "Its name is that of another problem, but it solves this one."
      : undefined;
  }

  async #giveBySamples(programs: readonly HandedFile[]): Promise<void> {
    const open = this.#open;
    const claims: Claim<HandedFile>[] = [];
    for (const program of programs) {
      const namings = this.#programs.namingsOf(program).filter(({ at }) => open.includes(at));
      const named = namings.map(({ at }) => at);
      const own = await this.#programs.passed(program, named);
      // A wrong ex1.py that always prints YES may pass another's samples by chance.
      const isLabelled = namings.some(({ strength }) => strength !== "hint");
      const passed = own.length > 0 ? own : await this.#programs.passed(program, open, isLabelled);
      // A notebook that is named for an exercise and solves it is no bundle of several.
      const isAside = this.#programs.isAside(program) && !(program.parts && own.length > 0);
      // Its parts may also be the steps of one program.
      const whole = programs.find(({ parts }) => parts?.includes(program));
      if (whole && passed.length === 0 && (await this.#programs.passed(whole, named)).length > 0) continue;
      claims.push(claimOf(program, namings, passed, isAside));
    }
    const shares = shareOut(claims, this.#exercises.length);
    for (const at of open) {
      const { winners, undecided } = shares[at];
      const [sure, doubtful] = [winners, undecided].map((list) => list.map(({ program }) => program));
      if (sure.length > 0) await this.#give(at, sure, this.#caveatOn(winners[0], at));
      if (doubtful.length === 0) continue;
      const others = [...new Set(undecided.flatMap(({ homes }) => homes))].filter((each) => each !== at);
      const ids = listNames(others.map((each) => this.#exercises[each].problem.id));
      const why = `It is ambiguous: ${listed(doubtful)} may be for this problem, or for ${ids}.`;
      this.#choices.set(at, { why, sources: doubtful });
    }
    // One that was outranked elsewhere still has the exercise that it is named for.
    for (const at of this.#open)
      await this.#give(
        at,
        programs.filter((file) => !this.#isUsed(file) && this.#programs.isNamedFor(file, at)),
      );
  }

  async #whyNone(at: number, unplaced: readonly HandedFile[]): Promise<Choice> {
    const { files, troubles, names } = this.#handIn;
    const isNamed = (file: FileNames): boolean => this.#programs.isNamedFor(file, at);
    const trouble =
      troubles.find(isNamed) ?? troubles.find((file) => this.#programs.namingsOf(file).length === 0);
    const empty = files.find((file) => file.isSource && !file.text?.trim() && isNamed(file));
    const none = (why: string, sources = unplaced): Choice => ({ why, sources });
    if (trouble) return none(`${trouble.shown} ${trouble.why}.`);
    if (empty) return none(`${empty.shown} is empty.`, []);
    if (this.#sources.length === 0) return none(whyNothing(this.#handIn));
    const unread = names.find(
      (shown) =>
        !files.some((file) => file.text !== undefined && [file.shown, file.madeFrom].includes(shown)) &&
        !ZIP.test(shown) &&
        (ARCHIVE.test(shown) || isNamed({ shown, path: shown })),
    );
    if (unread !== undefined)
      return none(
        ARCHIVE.test(unread)
          ? whyNothing({ files: [], troubles, names: [unread] })
          : `${unread} is in no language that the judge knows.`,
      );
    for (const file of [...unplaced, ...this.#placed].slice(0, MOST_TRIALS)) {
      const result = await this.#programs.trial(file, at);
      // The row then says why the judge failed, and has no mark.
      if (result === "judge failed" && unplaced.includes(file))
        return { program: this.#programs.possible(file, at) };
      if (result === "passes")
        return none(`${file.shown} passes its samples, but is taken to be for another problem.`, [file]);
    }
    const fail = `${listed(unplaced)} ${unplaced.length > 1 ? "do" : "does"} not pass its samples`;
    return none(unplaced.length > 0 ? `No file is named for it, and ${fail}.` : NOT_HANDED_IN);
  }

  async assign(): Promise<Choice[]> {
    await this.#giveByFileAndName();
    await this.#giveByFunction();
    const rules = {
      ...this.#exercises[0],
      isFunction: this.#open.some((at) => this.#exercises[at].isFunction),
    };
    const loose = [...this.#sources, ...this.#programs.parts].filter((file) => !this.#placed.has(file));
    const programs = this.#programs.among(loose, rules).filter((file) => file.parts ?? !this.#isUsed(file));
    const most = MOST_TRIALS * this.#exercises.length;
    if (programs.length > most)
      for (const at of this.#open)
        this.#choices.set(at, {
          why: `No file has its name, and there are more than ${most} programs to try.`,
          sources: [],
        });
    await this.#giveBySamples(programs);
    const unplaced = programs.filter((file) => !this.#isUsed(file));
    for (const at of this.#open) this.#choices.set(at, await this.#whyNone(at, unplaced));
    return this.#exercises.map((_, at) => {
      const choice = this.#choices.get(at)!;
      const rivals = unplaced.filter(
        (file) => !this.#programs.isAside(file) && this.#programs.isNamedFor(file, at),
      );
      return "program" in choice && rivals.length > 0
        ? { ...choice, caveat: `${listed(rivals)} may be meant for it too.` }
        : choice;
    });
  }
}

/** A student's only script may hold the whole sheet, with a comment before each exercise. */
async function withSheetCut(
  handIn: HandIn,
  student: string,
  exercises: readonly Exercise[],
): Promise<HandIn> {
  const [only, ...others] = sourcesOf(handIn.files);
  if (!only || others.length > 0 || only.madeFrom) return handIn;
  const isAsked = exercises.some(({ globs }) => askedBy(globs, [only]).length > 0);
  const namings = namer(exercises.map(namesOfExercise), student)(only.shown);
  if (isAsked || namings.some(({ strength }) => strength !== "hint")) return handIn;
  const cut = (await import("./cells/index.ts")).cutAtComments(only, exercises[0].languages);
  return { ...handIn, files: handIn.files.map((file) => (file === only ? cut : file)) };
}

/** It gives a choice for each exercise. */
export async function assign(
  handIn: HandIn,
  student: string,
  exercises: readonly Exercise[],
  trial: Trial,
): Promise<Choice[]> {
  return exercises.length === 1
    ? [await chooseForOne(handIn, exercises[0], trial)]
    : new Assigner(await withSheetCut(handIn, student, exercises), student, exercises, trial).assign();
}
