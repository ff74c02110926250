// Writes every problem of a contest in one scratch folder. It goes on after a refusal, so that one run names them all.
import { formatPlace, JudgeError, UsageError } from "../../core/errors.ts";
import { shellWord } from "../../core/shell.ts";
import { formatCount } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import type { FileServices } from "../../grade/services.ts";
import { refuseBadId } from "../../problem/ids.ts";
import { Draft } from "../draft.ts";
import { foldersOf, isInTheWay, stage } from "../install.ts";
import { readProblem, type ImportResult } from "../read-problem.ts";
import type { Member } from "./arrange.ts";

export interface NamedMember extends Member {
  readonly id: string;
}

export interface ImportedMember extends ImportResult {
  readonly label: string;
  /** It is the package's path in the contest. */
  readonly from: string;
}

class IdTaken extends UsageError {}

/** A warning has to say which of the packages it is about. */
function speakingOf(services: FileServices, from: string): FileServices {
  return {
    ...services,
    emit: (event) =>
      services.emit(event.kind === "warning" ? { ...event, message: `${from}: ${event.message}` } : event),
  };
}

async function stageOne(
  services: FileServices,
  root: string,
  staging: string,
  member: NamedMember,
): Promise<ImportedMember> {
  const { id, name, label, listed, source } = member;
  const { workspace } = services;
  if (!source)
    throw new UsageError(
      `It is listed, but there is no package of it.\nPut its folder or zip beside the others.`,
      listed?.place,
    );
  const { folder, from } = source;
  if (folder instanceof JudgeError) throw folder;
  refuseBadId(id);
  if (workspace.contestCalled(id) !== undefined)
    throw new IdTaken(`There is a contest called ${quote(id)} already.`);
  const draft = new Draft(id);
  const contest = { folder: root, facts: listed ?? {} };
  const format = await readProblem(speakingOf(services, from), { folder, name, contest }, draft);
  const imported = await stage(services, draft, staging);
  const taken = foldersOf(id).findLast((path) => isInTheWay(staging, workspace, path));
  if (taken !== undefined) throw new IdTaken(`${taken} exists already, and is never overwritten.`);
  return { label, from, format, ...imported };
}

/** Ids and labels name files, which some systems take in either case. */
function refuseTwin(member: NamedMember, members: readonly NamedMember[]): void {
  for (const key of ["id", "label"] as const) {
    const first = members.find((each) => each[key].toLowerCase() === member[key].toLowerCase());
    if (first && first !== member)
      throw new UsageError(
        `Its ${key}, ${member[key]}, is also that of ${first.source?.from ?? first.name}.\nChange one of the two.`,
        member.listed?.place,
      );
  }
}

function refusal(refused: ReadonlyMap<NamedMember, JudgeError>, count: number): UsageError {
  const causes = [...refused].map(([{ name, source }, error]) => {
    const place = error.file === undefined ? "" : `${formatPlace(error)}: `;
    return `${source?.from ?? name}: ${place}${error.message}`;
  });
  const skips = [...refused.keys()].map(({ name, source }) => `--skip ${shellWord(source?.from ?? name)}`);
  const advice = [
    [...refused.values()].some((error) => error instanceof IdTaken) &&
      "To give the problems other ids, add --id-prefix, as in --id-prefix spring-",
    refused.size < count &&
      `To import the others without ${refused.size > 1 ? "these" : "it"}, add: ${skips.join(" ")}`,
  ].filter(Boolean);
  const head = `Nothing is imported, since ${refused.size} of ${formatCount(count, "problem")} cannot be.`;
  return new UsageError([head, ...causes, advice.join("\n")].filter(Boolean).join("\n\n"));
}

export async function stageProblems(
  services: FileServices,
  root: string,
  staging: string,
  members: readonly NamedMember[],
): Promise<ImportedMember[]> {
  const staged: ImportedMember[] = [];
  const refused = new Map<NamedMember, JudgeError>();
  for (const member of members) {
    try {
      refuseTwin(member, members);
      staged.push(await stageOne(services, root, staging, member));
    } catch (error) {
      if (!(error instanceof JudgeError) || services.signal.aborted) throw error;
      refused.set(member, error);
    }
  }
  if (refused.size > 0) throw refusal(refused, members.length);
  return staged;
}
