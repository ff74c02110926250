/** How a class's files are named: by a learning system, or with a file or a folder for each student. */
export type Layout = "plain" | "moodle" | "canvas";

/** What a file's path says of whose it is. */
export interface Owner {
  readonly layout: Layout;
  readonly name: string;
  /** What tells namesakes apart. */
  readonly number?: string;
  /** The number by which the system's sheet of marks knows them. */
  readonly id?: string;
  /** The name is nobody's own, so it is shown with the number. */
  readonly isNameless?: boolean;
  readonly late?: boolean;
  /** The part of the path that the student gave. */
  readonly path: string;
  /** The system's upload of feedback gives a file of this name to the owner. It is missing where no name would do. */
  readonly feedbackPath?: string;
  /** A warning that the id may be wrong. */
  readonly doubt?: string;
}
