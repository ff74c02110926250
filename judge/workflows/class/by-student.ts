// In an assignment, the top names of a plain folder may be exercises, and not students.
import { groupBy } from "../../core/collections.ts";
import { stemOf } from "../../store/paths.ts";
import { isCanvasPath } from "./canvas.ts";
import { namesOfExercise, type OpenExercise } from "./exercise.ts";
import { mayHoldProgram } from "./hand-in.ts";
import { isMoodlePath } from "./moodle.ts";
import { namer } from "./named-for.ts";
import { isOneHandIn } from "./one-hand-in.ts";
import type { Upload } from "./uploads.ts";

const topOf = ({ path }: Upload): string => path.split("/")[0];

const below = (uploads: readonly Upload[]): Upload[] =>
  uploads
    .map((each) => ({ ...each, path: each.path.slice(topOf(each).length + 1) }))
    .filter(({ path }) => path !== "");

/**
 * Gives the uploads in a folder for each student, where they are one student's exercises, or lie in a folder for each
 * exercise. Otherwise it gives undefined. `name` is that of the folder or the zip that holds them.
 */
export async function regroupedByStudent(
  uploads: readonly Upload[],
  exercises: readonly OpenExercise[],
  name: string,
): Promise<Upload[] | undefined> {
  const { languages } = exercises[0];
  if (exercises.length < 2 || uploads.some(({ path }) => isMoodlePath(path) || isCanvasPath(path)))
    return undefined;
  const read = namer(exercises.map(namesOfExercise), "");
  const exerciseOf = (text: string): number | undefined =>
    read(text).find(({ strength }) => strength !== "hint")?.at;
  const work = groupBy(
    uploads.filter(({ path }) => mayHoldProgram(path, languages)),
    topOf,
  );
  // A letter or a number alone may as well be a student, or a file's usual name.
  const telling = (path: string): string =>
    path
      .split("/")
      .map((step) => (/\p{L}.*[\p{L}\d]/u.test(stemOf(step)) ? step : "_"))
      .join("/");
  // Students may be called p1 and p2. But their files are then named for several exercises.
  const isExercise = ([top, own]: [string, Upload[]]): boolean =>
    exerciseOf(own[0].path === top ? top : telling(top)) !== undefined &&
    below(own).every(({ path }) => [undefined, exerciseOf(top)].includes(exerciseOf(telling(path))));
  const isWrapped = new Set(uploads.map(topOf)).size === 1 && below(uploads).length > 0;
  if (work.size === 0) return undefined;
  if (![...work].every(isExercise))
    return isWrapped ? regroupedByStudent(below(uploads), exercises, topOf(uploads[0])) : undefined;

  const folders = groupBy(
    uploads.filter((each) => work.has(topOf(each)) && each.path.includes("/")),
    topOf,
  );
  const holdsOne = async ([top, own]: [string, Upload[]]): Promise<boolean> =>
    work.get(top)!.length === 1 || isOneHandIn(below(own), exercises[exerciseOf(top)!], "is likely");
  if ((await Promise.all([...folders].map(holdsOne))).every(Boolean))
    return uploads.map((each) => ({ ...each, path: `${name}/${each.path}` }));
  return [...folders].flatMap(([top, own]) =>
    below(own).map((each) => {
      const [first, ...rest] = each.path.split("/");
      const path = rest.length > 0 ? [first, top, ...rest] : [stemOf(first), top, first];
      return { ...each, path: path.join("/") };
    }),
  );
}
