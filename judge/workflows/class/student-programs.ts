// One student's programs, with what their names and the samples say of each.
import { groupBy, memoised } from "../../core/collections.ts";
import { sideFileSigns } from "../../program/projects/conventions.ts";
import { possibleProgramsOf, type PossibleProgram } from "./choose.ts";
import { namesOfExercise, type Exercise } from "./exercise.ts";
import type { HandIn } from "./hand-in.ts";
import type { FileNames, HandedFile } from "./handed-file.ts";
import { namer, type Naming } from "./named-for.ts";
import { onlyServes, programsIn, type ProgramRules } from "./programs.ts";
import type { SampleResult } from "./settle.ts";

export interface TrialRules {
  /** Prompts and labels do not fail a case. */
  readonly isLenient?: boolean;
  /** It is tried on every case, and not on the samples alone. */
  readonly isThorough?: boolean;
}

export type Trial = (
  exercise: Exercise,
  possible: PossibleProgram,
  rules?: TrialRules,
) => Promise<SampleResult>;

/** An exercise is known here by its place in the assignment, `at`. */
export class StudentPrograms {
  /** They are those of every notebook or text that holds several exercises. */
  readonly parts: readonly HandedFile[];
  readonly namingsOf: (file: FileNames & Pick<HandedFile, "heading">) => Naming[];
  readonly #files: readonly HandedFile[];
  readonly #exercises: readonly Exercise[];
  readonly #trial: Trial;
  readonly #trials: (file: HandedFile) => (at: number) => Promise<SampleResult>;

  constructor({ files }: HandIn, student: string, exercises: readonly Exercise[], trial: Trial) {
    this.#files = files;
    this.#trial = trial;
    this.#exercises = exercises;
    this.parts = files.flatMap(({ parts = [] }) => parts);
    const read = namer(exercises.map(namesOfExercise), student);
    // Canvas's download has only the last hand-in. So of ex-1.py and ex-2.py, the numbers are the student's own.
    const nameOf = ({ shown, formerly = shown }: FileNames): string =>
      files.filter((each) => each.formerly === formerly).length > 1 ? shown : formerly;
    this.namingsOf = memoised((file) => {
      const byName = this.#isPart(file) ? [] : read(nameOf(file));
      return byName.length > 0 ? byName : read(file.heading ?? "", true);
    });
    // A right program with a prompt shows which exercise it is for, though it will fail there.
    this.#trials = memoised((file) =>
      memoised((at) => trial(exercises[at], this.possible(file, at), { isLenient: true })),
    );
  }

  #isPart(file: FileNames): boolean {
    return this.parts.some((part) => part === file);
  }

  readonly #all = memoised(
    (rules: ProgramRules) => programsIn(this.#files, rules),
    ({ isFunction }) => isFunction,
  );

  isNamedFor(file: FileNames, at: number): boolean {
    return this.namingsOf(file).some((each) => each.at === at);
  }

  /** It is a draft or a test, or a notebook whose parts speak for it. */
  isAside({ path, text, parts }: HandedFile): boolean {
    return parts !== undefined || sideFileSigns(path, this.#exercises[0].languages, text) > 0;
  }

  /** A part is built in the place of the file that holds it. */
  possible(file: HandedFile, at: number): PossibleProgram {
    const files = this.#files.map((each) => (each.parts?.includes(file) ? file : each));
    return possibleProgramsOf([file], files, this.#exercises[at])[0];
  }

  /** The sources that are programs. A draft is among them if no other is named for its exercise. */
  among(sources: readonly HandedFile[], rules: ProgramRules): HandedFile[] {
    const whole = sources.filter(
      (file) => !this.#isPart(file) && !onlyServes(file, this.#all(rules), this.#files, rules),
    );
    const groups = groupBy(whole, (file) => this.namingsOf(file).at(0)?.at);
    return [
      ...[...groups.values()].flatMap((group) => programsIn(this.#files, rules, group)),
      ...sources.filter((file) => this.#isPart(file)),
    ];
  }

  trial(file: HandedFile, at: number): Promise<SampleResult> {
    return this.#trials(file)(at);
  }

  /** Gives those of the exercises whose samples it passes, or with `isThorough` all of whose cases. */
  async passed(file: HandedFile, places: readonly number[], isThorough = false): Promise<number[]> {
    const passed: number[] = [];
    for (const at of places) {
      let result = await this.trial(file, at);
      if (result === "passes" && isThorough)
        result = await this.#trial(this.#exercises[at], this.possible(file, at), {
          isLenient: true,
          isThorough,
        });
      if (result === "passes") passed.push(at);
    }
    return passed;
  }
}
