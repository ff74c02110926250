// Whoever started the judge may have left descriptors open, and each would lead out of the sandbox.
// Node keeps only those up to 15 from its children. The judge cannot close the rest, which `--input /dev/fd/63` may name.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { errorCode } from "../core/errors.ts";
import { CONTRACT } from "./contract.ts";

const O_CLOEXEC = 0o2000000;

function isPassedOn(descriptor: string): boolean {
  try {
    const info = readFileSync(`/proc/self/fdinfo/${descriptor}`, "latin1");
    return (Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? "0", 8) & O_CLOEXEC) === 0;
  } catch (error) {
    // It may have been closed since it was listed.
    return errorCode(error) !== "ENOENT";
  }
}

let inherited: string[] | undefined;

/** The command, made to start without the descriptors that the judge inherited. On macOS, Node sees to that itself. */
export function withoutInherited(command: readonly string[]): readonly string[] {
  inherited ??= (existsSync("/proc/self/fdinfo") ? readdirSync("/proc/self/fdinfo") : []).filter(
    (descriptor) => Number(descriptor) > CONTRACT.STDERR_FILE && isPassedOn(descriptor),
  );
  if (inherited.length === 0) return command;
  // Debian's sh can name no descriptor above 9. Bash would read .bashrc, since its stdin is a socket.
  const shell = existsSync("/bin/bash") ? ["/bin/bash", "--norc"] : ["/bin/sh"];
  const closings = inherited.map((descriptor) => `${descriptor}<&-`).join(" ");
  return [...shell, "-c", `exec ${closings} && exec "$@"`, "sh", ...command];
}
