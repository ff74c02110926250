import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { sortNaturally } from "../core/names.ts";
import { isBrokenLink, isFile, isFolder, namesIn } from "../store/files.ts";
import { displayPath } from "../store/paths.ts";

/** The folders in which each problem has one of its own. problems/ is last, since it makes a problem exist. */
export const AREAS = ["cases", "solutions", "problems"] as const;

export type Area = (typeof AREAS)[number];

/** A file beside this .yaml that was probably meant to be it, such as Problem.yml or problem.yaml.txt. */
export function nearMiss(path: string): string | undefined {
  const [folder, wanted] = [dirname(path), basename(path)];
  const isNear = (name: string): boolean =>
    name !== wanted && name.toLowerCase().replace(/\.ya?ml(\.txt)?$/, ".yaml") === wanted;
  const name = namesIn(folder).find(isNear);
  return name && join(folder, name);
}

/** Where a workspace keeps what. All paths are absolute. */
export class Workspace {
  readonly root: string;

  constructor(root: string) {
    this.root = realpathSync.native(root);
  }

  problemFolder(id: string): string {
    return join(this.root, "problems", id);
  }

  specFile(id: string): string {
    return join(this.problemFolder(id), "problem.yaml");
  }

  solutionsFolder(id: string): string {
    return join(this.root, "solutions", id);
  }

  casesFolder(id: string): string {
    return join(this.root, "cases", id);
  }

  contestFile(id: string): string {
    return join(this.root, "contests", id, "contest.yaml");
  }

  /** Like `problemIds`, it includes those whose file has nearly the right name. */
  contestIds(): string[] {
    const hasFile = (id: string): boolean =>
      isFile(this.contestFile(id)) || nearMiss(this.contestFile(id)) !== undefined;
    return sortNaturally(
      namesIn(join(this.root, "contests")).filter((id) => !id.startsWith(".") && hasFile(id)),
    );
  }

  /** A system may keep an accent in a folder's name in another form than it is typed in. */
  contestCalled(name: string): string | undefined {
    return this.contestIds().find((id) => id.normalize() === name.normalize());
  }

  get cacheFolder(): string {
    return join(this.root, ".judge");
  }

  /** A path as messages give it. */
  show(path: string): string {
    return displayPath(this.root, path);
  }

  /** What seems meant as the spec and is not read: a file of nearly its name, or a link that leads nowhere. */
  misplacedSpec(id: string): string | undefined {
    const folder = this.problemFolder(id);
    return [folder, this.specFile(id)].find(isBrokenLink) ?? nearMiss(this.specFile(id));
  }

  /** It includes those whose spec is misplaced, so that they are not passed over in silence. */
  problemIds(): string[] {
    const hasSpec = (id: string): boolean =>
      isFile(this.specFile(id)) || this.misplacedSpec(id) !== undefined;
    const ids = namesIn(join(this.root, "problems")).filter((id) => !id.startsWith(".") && hasSpec(id));
    return sortNaturally(ids);
  }
}

export interface WorkspaceLocation {
  /** The folder that relative paths start from. */
  readonly cwd: string;
  /** The workspace. By default it is the nearest folder at or above `cwd` that holds problems/. */
  readonly root?: string;
}

/** The workspace's folder, if there is one yet. */
export function findRoot({ cwd, root }: WorkspaceLocation): string | undefined {
  for (let folder = resolve(cwd, root ?? "."); ; folder = dirname(folder)) {
    if (isFolder(join(folder, "problems"))) return folder;
    if (root !== undefined || folder === dirname(folder)) return undefined;
  }
}

export function openWorkspace(where: WorkspaceLocation): Workspace {
  const root = findRoot(where);
  if (root !== undefined) return new Workspace(root);
  const searched =
    where.root === undefined ? `in or above ${where.cwd}` : `in ${resolve(where.cwd, where.root)}`;
  throw new UsageError(
    `There is no problems/ folder ${searched}.\nStart one with: judge new <id>. Or name one with --root.`,
  );
}
