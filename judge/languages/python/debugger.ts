import { STDIN_FILE, type StartDebugger } from "../../program/abilities/debugger.ts";
import { underScript } from "./scripts.ts";

export const pdb: StartDebugger = ({ store }, _request, plain, args) => {
  const call = `debug(${JSON.stringify(plain.base)}, "${STDIN_FILE}")\n`;
  const program = underScript(store, plain, "debugger.py", call);
  return {
    name: "pdb",
    program,
    command: program.language.run,
    args,
    hasPrompt: true,
    advice: "In pdb: break FILE:LINE, continue, next, p NAME, where; quit ends.",
  };
};
