// How a program is made into a fork server: exec/fork-server.c is loaded into it, or into its interpreter.
import { BUILD_FOLDER } from "../../core/execution.ts";
import { compiled } from "../../exec/compiled.ts";
import type { Bytes } from "../../exec/records.ts";
import type { Services } from "../../grade/services.ts";
import { jobFor } from "../../program/program.ts";
import { startingWith } from "../../program/python.ts";
import { readBytes } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import type { Store } from "../../store/store.ts";
import type { Task } from "./lane.ts";

export interface ForkServer {
  readonly command: readonly string[];
  /** How many of its first words the program does not see. */
  readonly ownWords: number;
  /** These are there only while it starts. */
  readonly files: Readonly<Record<string, Bytes>>;
  readonly env: Readonly<Record<string, string>>;
}

/** Gives the reason where there can be none. */
export type ForkServers = (
  services: Services,
  task: Pick<Task, "program" | "limits">,
) => Promise<ForkServer | string>;

export const NO_FORK_SERVERS = "its lane needs Linux and a C compiler";
const OWN_COMMAND = "judge.yaml runs it with a command that its lane does not know";
const ELF64 = { headersAt: 32, headerSize: 54, headerCount: 56, interpreter: 3 };

/** A program with no interpreter in its ELF headers loads no library. */
function isStatic(program: Buffer): boolean {
  if (program.toString("latin1", 0, 6) !== "\x7fELF\x02\x01") return false;
  const [first, size] = [
    Number(program.readBigUInt64LE(ELF64.headersAt)),
    program.readUInt16LE(ELF64.headerSize),
  ];
  const types = Array.from({ length: program.readUInt16LE(ELF64.headerCount) }, (_, at) =>
    program.readUInt32LE(first + at * size),
  );
  return !types.includes(ELF64.interpreter);
}

async function withLibrary(store: Store, server: ForkServer): Promise<ForkServer | string> {
  const flags = ["-O2", "-shared", "-fPIC", "-ldl"];
  const library = process.platform === "linux" && (await compiled(store, "fork-server.c", flags));
  if (!library) return NO_FORK_SERVERS;
  return {
    ...server,
    files: { ...server.files, "fork-server.so": store.read(library) },
    // A relative path, since LD_PRELOAD cannot hold a space. Symbols are bound once, and not in each fork.
    env: { ...server.env, LD_PRELOAD: "./fork-server.so", LD_BIND_NOW: "1" },
  };
}

export const nativeServer: ForkServers = async ({ store }, { program, limits }) => {
  const { command, env } = jobFor(program, limits);
  const executable =
    command[0].startsWith(BUILD_FOLDER) && program.tree.files[command[0].slice(BUILD_FOLDER.length + 1)];
  if (!executable) return OWN_COMMAND;
  if (isStatic(store.read(executable))) return "it is linked statically";
  // The address sanitizer refuses to start where another library comes before its own.
  const ASAN_OPTIONS = `verify_asan_link_order=0:${env?.ASAN_OPTIONS ?? ""}`;
  // The kernel writes to a thread's rseq area, so that could not be put back with the rest of the memory.
  const GLIBC_TUNABLES = "glibc.pthread.rseq=0";
  return withLibrary(store, { command, ownWords: 0, files: {}, env: { ASAN_OPTIONS, GLIBC_TUNABLES } });
};

export const pythonServer: ForkServers = async ({ store }, { program, limits }) => {
  const file = "fork-server.py";
  const words = startingWith(`exec(open('${file}').read(), {})`, program.language.run);
  if (!words) return OWN_COMMAND;
  const { command } = jobFor(program, limits, words);
  const files = { [file]: readBytes(assetPath(file)) };
  return withLibrary(store, { command, ownWords: command.length - 1, files, env: { FORK_LATER: "1" } });
};
