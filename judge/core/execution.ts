import type { Content, FileSet, FileTree } from "./content.ts";
import { GIB } from "./units.ts";

export interface Limits {
  /** CPU time, user and system, of all threads and child processes. */
  readonly timeMs: number;
  /** Peak resident memory. */
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

/** A solution's stack may be as large as its memory, up to this. */
export const MOST_STACK_BYTES = GIB;

/** What a pipe holds on Linux. */
export const PIPE_BYTES = 1 << 16;

export const SANDBOX_MODES = ["auto", "on", "off"] as const;

export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** A second program, whose stdin and stdout are joined to a job's stdout and stdin. */
export interface Partner {
  readonly job: Job;
  /** The exit status with which it ends well. */
  readonly success: number;
  /** Makes the job's stdout the dialogue: its own lines after "< ", and the partner's after "> ". Both are stopped at its output limit. */
  readonly record?: boolean;
}

/** In a job's command and environment, and in its stderr, this stands for the folder that holds its `program`. */
export const BUILD_FOLDER = "{build}";

/** A job may copy its `program` to this folder in its own, to write there. In its stderr, that too becomes `BUILD_FOLDER`. */
export const BUILD_COPY = "copy-of-build";

/** A build's own copy of its `library`, in its working folder. It may write there. */
export const LIBRARY_FOLDER = "judge-library";

/** What a compiler makes of its own standard library, which is made once for all builds. */
export interface Library {
  /** Adds to `LIBRARY_FOLDER` the parts that stdin names, one a line. It gets no other files. */
  readonly command: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The names of the parts that the build needs. Each matches `LIBRARY_PART`. */
  readonly parts: readonly string[];
}

/** No shell or compiler takes such a name for a flag, a pattern or a way out of the library. */
export const LIBRARY_PART = /^(?=.{1,100}$)[a-z\d]+(\/[a-z\d]+)*$/;

/** What a job runs. */
export interface BuiltTree extends FileTree {
  /** The build that made some of the files. Another machine runs it again, with its own compiler. */
  readonly recipe?: { readonly job: Job; readonly made: readonly string[] };
}

/** One run of one command. It is plain data, which knows nothing of problems, nor of where a machine keeps things. */
export interface Job {
  /** A language's id. The executor finds the command's first word among that language's programs. */
  readonly toolchain: string;
  readonly program?: BuiltTree;
  readonly command: readonly string[];
  /** They follow the command, just as they are. */
  readonly args?: readonly string[];
  readonly limits: Limits;
  readonly stackBytes: number;
  readonly env?: Readonly<Record<string, string>>;
  /**
   * Decides the order of a runtime's hashed sets. By default the job's `args` and its input do: the file called
   * input, which a checker has, or else stdin.
   */
  readonly seed?: string;
  readonly stdin?: Content;
  /** Makes its stdin and stdout pipes, where the supervisor can. They are files otherwise. */
  readonly pipes?: boolean;
  /** If the run makes this file in its working folder, `Execution.stdout` is that and not what it printed. */
  readonly outputFile?: string;
  /** Lets the relative path dev/stdin lead where it does from the root. */
  readonly linksDev?: boolean;
  /** These are put in the working folder before the run, each at its relative path. */
  readonly files?: FileSet;
  /** A folder, made in the working folder, whose files come back in `Execution.files`. */
  readonly collect?: string;
  readonly partner?: Partner;
  /** More time on the wall clock, for waiting on a partner. */
  readonly extraWallMs?: number;
  /** Its time gives a verdict that counts. So if it is killed for that on a busy machine, it is run again alone. */
  readonly isTimed?: boolean;
  /** In such a run, it is killed at this many times its time limit. */
  readonly patience?: number;
  /** A compiler gets more room in the sandbox, and sees the system's settings for compilers. */
  readonly isBuild?: boolean;
  /** It only saves time: the build makes the same without it. */
  readonly library?: Library;
  /** What it must see where it lies, such as a file that a source imports by its absolute path. Such a job runs only on this machine. */
  readonly hostPaths?: readonly string[];
  /** Whatever else decides the result, such as a compiler's version. */
  readonly fingerprint?: string;
  /** Runs even when the cache holds a result: `refresh` replaces that, and `bypass` stores nothing. */
  readonly cache?: "refresh" | "bypass";
}

/** `idle`: the other of two programs had ended, badly or long before, and it had nothing left to do. */
export type Resource = "cpu" | "wall" | "memory" | "output" | "processes" | "idle";

/** What a supervisor reports of a run. */
export interface Measurement {
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly killedFor: Resource | null;
  readonly cpuMs: number;
  readonly wallMs: number;
  /** The part of `wallMs` in which it worked, or waited for a core or a disk. */
  readonly activeMs: number;
  /** How long it, or what watched it, was stopped. */
  readonly pausedMs: number;
  readonly memoryBytes: number;
  /** The part of `memoryBytes` that was the main thread's stack. */
  readonly stackBytes: number;
  /** The CPU time at which that stack was last seen to grow. */
  readonly stackGrewMs: number;
  /** Whether it made the job's `outputFile`. */
  readonly wroteFile: boolean;
}

/** What the judge saw of a job and its partner. */
export interface Dialogue {
  /** The partner was still there when the job ran out of wall time, and was then shown the end of its input. */
  readonly aliveAtTimeout: boolean;
  /** The bytes that were sent to the job, before or after its end, and that it never read. */
  readonly unreadByJob: number;
  /** The bytes that the job sent after the last that reached it. Without `record`, only those that the partner never read are seen. */
  readonly unanswered: number;
}

export interface Execution extends Measurement {
  readonly stdout: Content;
  /** What was written to stderr, less the middle if that was much. */
  readonly stderr: string;
  readonly files: FileSet;
  readonly partner?: Execution & Dialogue;
  /** A pause, or other work on the machine, may have decided how it ended. */
  readonly disturbed?: boolean;
  /** Whether this was measured by an earlier command. */
  readonly cached: boolean;
  /** The name of the worker that ran it, if it went through a queue. */
  readonly worker?: string;
}

export type Executor = (job: Job, signal: AbortSignal) => Promise<Execution>;

/** What one run of a program is given. `T` holds a file's bytes. */
export interface Call<T = Content> extends Pick<Job, "args" | "collect"> {
  readonly stdin?: T;
  readonly files?: Readonly<Record<string, T>>;
}
