// How a program is made into a fork server: exec/fork-server.c is loaded into it, or exec/fork-server.py runs it.
import { BUILD_FOLDER } from "../../core/execution.ts";
import { compiled } from "../../exec/compiled.ts";
import { CONTRACT } from "../../exec/contract.ts";
import type { Bytes } from "../../exec/records.ts";
import type { Services } from "../../grade/services.ts";
import { jobFor } from "../../program/program.ts";
import { startingWith } from "../../program/python.ts";
import { readBytes } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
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

export const nativeServer: ForkServers = async ({ store }, { program, limits }) => {
  const { command } = jobFor(program, limits);
  const executable =
    command[0].startsWith(BUILD_FOLDER) && program.tree.files[command[0].slice(BUILD_FOLDER.length + 1)];
  if (!executable) return OWN_COMMAND;
  if (isStatic(store.read(executable))) return "it is linked statically";
  const library =
    process.platform === "linux" &&
    (await compiled(store, "fork-server.c", ["-O2", "-shared", "-fPIC", "-ldl"]));
  if (!library) return "its lane needs Linux and a C compiler";
  // A relative path, since LD_PRELOAD cannot hold a space. Symbols are bound once, and not in each fork.
  const env = { LD_PRELOAD: "./fork-server.so", LD_BIND_NOW: "1" };
  return { command, ownWords: 0, files: { "fork-server.so": store.read(library) }, env };
};

export const pythonServer: ForkServers = async (_services, { program, limits }) => {
  const file = "fork-server.py";
  const words = startingWith(`exec(open('${file}').read(), {})`, program.language.run);
  if (!words) return OWN_COMMAND;
  const { command } = jobFor(program, limits, words);
  const env = { FORK_CHANNEL: String(CONTRACT.FORK_CHANNEL) };
  return { command, ownWords: command.length - 1, files: { [file]: readBytes(assetPath(file)) }, env };
};
