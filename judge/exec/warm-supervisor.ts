import type { Store } from "../store/store.ts";
import type { Report } from "./contract.ts";
import type { LocalJob } from "./local-job.ts";
import { killPoints } from "./margins.ts";
import {
  recordReader,
  RECORDS,
  RecordWriter,
  type Bytes,
  type RecordLetter,
  type Payload,
} from "./records.ts";
import type { Supervisor, Worker } from "./supervisors.ts";
import { startWorker } from "./worker.ts";

/** What differs from one run to the next. */
export interface RunRequest {
  readonly words: readonly string[];
  /** These stay set for later runs. */
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: Bytes;
  readonly files?: Readonly<Record<string, Bytes>>;
}

export interface Reply {
  readonly report: Report;
  readonly stdout: Payload;
  readonly flooded: boolean;
  /** It is the whole of stderr, or its two ends. */
  readonly stderr: readonly Buffer[];
  readonly files: readonly (readonly [string, Payload])[];
}

type PartialReply = { stdout: Payload; flooded: boolean; stderr: Buffer[]; files: [string, Payload][] };

const emptyReply = (): PartialReply => ({ stdout: Buffer.alloc(0), flooded: false, stderr: [], files: [] });

/** The judge's end of a supervisor that stays alive, and runs one program again and again. See serve.h. */
export class WarmSupervisor {
  readonly #worker: Worker;
  readonly #job: LocalJob;
  #isSpent = false;
  #replies: Reply[] = [];
  #partial = emptyReply();
  #name = "";
  #onEnd: (() => void) | undefined;
  /** What kept a reply from being read, such as a full disk. */
  #failure: unknown;

  private constructor(worker: Worker, job: LocalJob, store: Store) {
    this.#worker = worker;
    this.#job = job;
    const read = recordReader(
      (letter, payload) => this.#take(letter, payload),
      () => store.scratchPath(),
    );
    worker.stdout.on("data", (chunk: Buffer) => {
      try {
        read(chunk);
      } catch (error) {
        this.#failure = error;
        void this.close();
      }
    });
    worker.stdout.on("close", () => this.#end(true));
  }

  /** Opens one for runs that differ from the job's only in what a `RunRequest` holds. Undefined if it cannot be done here. */
  static async open(
    job: LocalJob,
    supervisor: Supervisor,
    store: Store,
    signal: AbortSignal,
  ): Promise<WarmSupervisor | undefined> {
    if (!supervisor.staysWarm) return undefined;
    const bare = { ...job, command: [], stdin: undefined, files: {}, collect: undefined, linksDev: false };
    const opened = new WarmSupervisor(
      await startWorker(bare, supervisor, store, killPoints(job)),
      job,
      store,
    );
    await opened.#exchange(new RecordWriter(), signal);
    return opened.isSpent ? undefined : opened;
  }

  /** It is the job's command, with this machine's paths. */
  get command(): readonly string[] {
    return this.#job.command;
  }

  /** It has ended, or is about to. */
  get isSpent(): boolean {
    return this.#isSpent;
  }

  #end(isSpent: boolean): void {
    this.#isSpent ||= isSpent;
    this.#onEnd?.();
  }

  #take(letter: RecordLetter, payload: Payload): void {
    const partial = this.#partial;
    if (letter === RECORDS.CONTENT) partial.files.push([this.#name, payload]);
    else if (letter === RECORDS.STDOUT || !Buffer.isBuffer(payload)) partial.stdout = payload;
    else if (letter === RECORDS.FLOOD) Object.assign(partial, { stdout: payload, flooded: true });
    else if (letter === RECORDS.STDERR) partial.stderr.push(payload);
    else if (letter === RECORDS.NAME) this.#name = payload.toString();
    else if (letter === RECORDS.END) this.#end(payload.length > 0);
    else {
      this.#replies.push({ ...partial, report: JSON.parse(payload.toString()) as Report });
      this.#partial = emptyReply();
    }
  }

  async #exchange(records: RecordWriter, signal: AbortSignal): Promise<Reply[]> {
    const cancel = (): void => void this.close();
    records.add(RECORDS.END);
    if (!this.#isSpent && !signal.aborted) {
      signal.addEventListener("abort", cancel);
      this.#worker.stdin.write(records.bytes());
      await new Promise<void>((resolve) => (this.#onEnd = resolve));
      signal.removeEventListener("abort", cancel);
    }
    if (this.#isSpent || signal.aborted) await this.close();
    signal.throwIfAborted();
    if (this.#failure) throw this.#failure as Error;
    return this.#replies.splice(0);
  }

  #add(records: RecordWriter, { words, env = {}, stdin, files = {} }: RunRequest): void {
    for (const [name, value] of Object.entries(env)) records.add(RECORDS.VARIABLE, `${name}=${value}`);
    for (const word of words) records.add(RECORDS.WORD, word);
    if (stdin) records.add(RECORDS.STDIN, stdin);
    for (const [name, bytes] of Object.entries(files)) {
      records.add(RECORDS.NAME, name);
      records.add(RECORDS.CONTENT, bytes);
    }
  }

  /**
   * The replies to the first of the requests: to fewer than all where they take long or print much, and to none if
   * the supervisor died. `times` replaces the job's kill points from then on. Calls must not overlap.
   */
  run(
    requests: readonly RunRequest[],
    signal: AbortSignal,
    times?: { readonly cpuMs: number; readonly wallMs: number },
  ): Promise<Reply[]> {
    const { collect, linksDev } = this.#job;
    const records = new RecordWriter();
    if (times) records.add(RECORDS.TIMES, `${Math.ceil(times.cpuMs)} ${Math.ceil(times.wallMs)}`);
    for (const request of requests) {
      if (collect) records.add(RECORDS.COLLECT, collect);
      if (linksDev) records.add(RECORDS.DEV_LINK);
      this.#add(records, request);
      records.add(RECORDS.RUN);
    }
    return this.#exchange(records, signal);
  }

  /** Starts the job's command, which speaks as fork-server.c does. Unless this is then spent, every later run is its fork. */
  async startForkServer(
    { files, env }: Pick<RunRequest, "files" | "env">,
    signal: AbortSignal,
  ): Promise<Reply | undefined> {
    const records = new RecordWriter();
    this.#add(records, { words: this.command, files, env });
    records.add(RECORDS.FORK_SERVER);
    return (await this.#exchange(records, signal)).at(0);
  }

  /** Resolves once nothing of it is left. */
  close(): Promise<void> {
    this.#isSpent = true;
    return this.#worker.stop();
  }
}
