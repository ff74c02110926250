import { JudgeFailure } from "../../core/errors.ts";
import { BUILD_FOLDER } from "../../core/execution.ts";
import { shellWord } from "../../core/shell.ts";
import { findProgram } from "../../exec/machine.ts";
import { STDIN_FILE, type StartDebugger } from "../../program/abilities/debugger.ts";

export const gdb: StartDebugger = async ({ build }, request, _plain, args) => {
  const path = findProgram("gdb");
  if (!path)
    throw new JudgeFailure(
      "--inspect needs gdb for C and C++, which is not installed.\nOn Debian or Ubuntu: apt install gdb",
    );
  const built = await build({ ...request, flags: ["-O0", "-g"] });
  if ("failure" in built)
    throw new JudgeFailure(`It cannot be built for the debugger.\n${built.failure.message}`);
  const { program } = built;
  const gdbCommands = [
    ["set args", ...args.map(shellWord), `< ${STDIN_FILE}`].join(" "),
    `tbreak ${request.signature?.name ?? "main"}`,
    "run",
  ];
  return {
    name: "gdb",
    program,
    command: [
      path,
      "-q",
      `--directory=${program.base}`,
      ...gdbCommands.flatMap((each) => ["-ex", each]),
      `${BUILD_FOLDER}/main`,
    ],
    hasPrompt: true,
    advice:
      "In gdb: break FILE:LINE, continue, next, print NAME, backtrace; run starts again, and quit ends.",
  };
};
