// Whose each file is, by the names that Moodle and Canvas give, or else by a file or a folder for each student.
import { groupBy } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { listNames, sortNaturallyBy } from "../../core/names.ts";
import { stemOf } from "../../store/paths.ts";
import { canvasOwners, hasCanvasNumbers, isCanvasPath, shareOneNumber } from "./canvas.ts";
import type { ChoiceRules } from "./choose.ts";
import { mayHoldProgram } from "./hand-in.ts";
import { isMoodlePath, moodleOwners } from "./moodle.ts";
import { holdsSeveralPrograms, isOneHandIn } from "./one-hand-in.ts";
import type { Layout, Owner } from "./owner.ts";
import type { Upload } from "./uploads.ts";

export interface Student {
  /** No two students have the same. */
  readonly student: string;
  /** What the learning system calls them. */
  readonly id?: string;
  readonly late?: true;
  /** Their paths start within the hand-in. */
  readonly uploads: readonly Upload[];
  /** Canvas adds -1 to a name that the student has used before. */
  readonly mayBeRenamed: boolean;
  /** What the names of their files say of them. */
  readonly owner: Omit<Owner, "path">;
}

export interface ClassSource extends ChoiceRules {
  /** It is the name of the folder or the zip, without its ending. */
  readonly name: string;
  readonly isZipped: boolean;
  readonly layout?: Layout;
}

interface OwnedUpload {
  readonly upload: Upload;
  readonly owner: Owner;
}

function byName(path: string): Owner {
  const [first, ...rest] = path.split("/");
  return rest.length > 0
    ? { layout: "plain", name: first, path: rest.join("/") }
    : { layout: "plain", name: stemOf(first.replace(/\.tar(\.\w+)$/i, "$1")), path };
}

function isSystemPath(path: string, layout: Layout | undefined): boolean {
  return (
    ((layout ?? "moodle") === "moodle" && isMoodlePath(path)) ||
    ((layout ?? "canvas") === "canvas" && isCanvasPath(path))
  );
}

/**
 * People zip the folder that holds the hand-ins, or one late student's own. A folder that is named is taken at its word,
 * unless a system's names lie deeper.
 */
async function unwrapped(uploads: readonly Upload[], source: ClassSource): Promise<readonly Upload[]> {
  const top = `${uploads.at(0)?.path.split("/")[0]}/`;
  const hasSystem = (list: readonly Upload[]): boolean =>
    list.some(({ path }) => isSystemPath(path, source.layout));
  if (uploads.length === 0 || hasSystem(uploads)) return uploads;
  if (!uploads.every(({ path }) => path.startsWith(top)))
    return (await isOneHandIn(uploads, source, "is plain to see"))
      ? uploads.map((each) => ({ ...each, path: `${source.name}/${each.path}` }))
      : uploads;
  const inner = uploads
    .map((each) => ({ ...each, path: each.path.slice(top.length) }))
    .filter(({ path }) => path !== "");
  const isWrapper = hasSystem(inner) || (source.isZipped && !(await isOneHandIn(inner, source, "is likely")));
  return isWrapper ? unwrapped(inner, { ...source, isZipped: false }) : uploads;
}

function ownersOf(paths: readonly string[], layout: Layout | undefined): Owner[] {
  const moodle = (layout ?? "moodle") === "moodle" ? moodleOwners(paths) : [];
  const mayBeCanvas = layout ? layout === "canvas" : !shareOneNumber(paths);
  const canvas = mayBeCanvas ? canvasOwners(paths.map((path, at) => (moodle[at] ? "" : path))) : [];
  return paths.map((path, at) => moodle[at] ?? canvas[at] ?? byName(path));
}

function uploadsOf(own: readonly OwnedUpload[]): Upload[] {
  return own.map(({ upload, owner }) => ({
    ...upload,
    path: owner.path || (upload.trouble ? "the hand-in" : "/"),
  }));
}

/** Files whose names have Canvas's form, but may as well be one for each student, as cs101_2026_001_ann.py is. */
async function doubtfulFiles(
  groups: readonly OwnedUpload[][],
  source: ClassSource,
): Promise<OwnedUpload[] | undefined> {
  const canvas = groups.filter(([{ owner }]) => owner.layout === "canvas");
  const all = canvas.flat();
  const owners = canvas.map(([{ owner }]) => owner);
  const odd = all.filter(({ upload }) => !hasCanvasNumbers(upload.path));
  if (odd.length > 0) return odd;
  const sharing = [...groupBy(canvas, ([{ owner }]) => owner.id).values()].find(({ length }) => length > 1);
  if (sharing) return sharing.flat();
  // In a real class, the students' names differ and have no digits, and their files have the same few names.
  const isOneName = new Set(owners.map(({ name }) => name)).size === 1;
  const fileNames = canvas.flatMap((own) => [...new Set(own.map(({ owner }) => owner.path))]);
  if (!isOneName && new Set(fileNames).size < fileNames.length) return undefined;
  for (const own of canvas.filter(([{ owner }]) => isOneName || /\d/.test(owner.name))) {
    // Canvas would have renamed one of two files with one name.
    if (new Set(own.map(({ owner }) => owner.path)).size < own.length) return own;
    if (own.length > 1 && (await holdsSeveralPrograms(uploadsOf(own), source))) return own;
  }
  return undefined;
}

async function refuseWrongLayout(groups: readonly OwnedUpload[][], source: ClassSource): Promise<void> {
  const { layout } = source;
  if (layout && groups.length > 0 && !groups.some(([{ owner }]) => owner.layout === layout))
    throw new UsageError(
      `No file is named as in the ${layout} layout. One is ${groups[0][0].upload.path}.\nLeave out --layout, or choose another.`,
    );
  const doubtful = layout ? undefined : await doubtfulFiles(groups, source);
  if (!doubtful) return;
  const [{ upload, owner }] = doubtful;
  throw new UsageError(
    `These names can be read in two ways: ${listNames(doubtful.map((each) => each.upload.path))}.\n` +
      `If each file is a student, such as ${byName(upload.path).name}, give --layout plain.\n` +
      `If they are from Canvas, and ${owner.path} is a file of ${owner.name} with the id ${owner.id}, give --layout canvas.`,
  );
}

/** Each warning is of a file that is nobody's, such as an index, or of an id that may be wrong. */
export async function studentsOf(
  all: readonly Upload[],
  source: ClassSource,
): Promise<{ students: Student[]; warnings: string[] }> {
  const uploads = await unwrapped(all, source);
  // macOS writes a name's accents apart from its letters.
  const paths = uploads.map(({ path }) => path.normalize());
  const owned = ownersOf(paths, source.layout).map((owner, at) => ({ upload: uploads[at], owner }));
  const hasSystem = owned.some(({ owner }) => owner.layout !== "plain");
  const isStray = ({ upload: { path }, owner }: OwnedUpload): boolean =>
    owner.layout === "plain" &&
    (owner.name.includes("_assignfeedback_") ||
      (!path.includes("/") &&
        !mayHoldProgram(path, source.languages) &&
        (hasSystem || /^(readme|index)\b/i.test(path))));
  const groups = [
    ...groupBy(
      owned.filter((each) => !isStray(each)),
      ({ owner }) => JSON.stringify([owner.layout, owner.name, owner.number]),
    ).values(),
  ];
  await refuseWrongLayout(groups, source);
  const namesakes = groupBy(groups, ([{ owner }]) => owner.name.toLowerCase());
  const students = groups.map((own): Student => {
    const { layout, name, number, id, isNameless } = own[0].owner;
    const isShared = isNameless === true || namesakes.get(name.toLowerCase())!.length > 1;
    return {
      student: isShared && number !== undefined ? `${name} (${number})`.trim() : name,
      id,
      late: own.some(({ owner }) => owner.late) || undefined,
      uploads: uploadsOf(own),
      mayBeRenamed: layout === "canvas",
      owner: (own.find(({ owner }) => owner.feedbackPath) ?? own[0]).owner,
    };
  });
  const strays = owned.filter(isStray).map(({ upload }) => upload.path);
  const warnings = [
    strays.length > 0 ? `These files are nobody's hand-in: ${listNames(strays)}.` : [],
    [...new Set(owned.flatMap(({ owner }) => owner.doubt ?? []))],
  ].flat();
  return { students: sortNaturallyBy(students, ({ student }) => student), warnings };
}
