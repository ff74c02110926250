import { execa } from "execa";
import { JUDGE } from "./support.ts";

const TYPIST = `import json, os, pty, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[2], sys.argv[2:])
def read():
    try: return os.read(terminal, 9999)
    except OSError: return b""
replies, seen = json.loads(sys.argv[1]), b""
for piece in iter(read, b""):
    sys.stdout.buffer.write(piece)
    seen += piece
    if replies and replies[0][0].encode() in seen:
        os.write(terminal, replies.pop(0)[1].encode())
        seen = b""
sys.exit(os.WEXITSTATUS(os.waitpid(pid, 0)[1]))`;

/**
 * Runs the judge on a pseudo-terminal, which needs python3. Each reply is a prompt, and what is typed once that shows.
 * `shell` goes after the command, as a redirection does.
 */
export async function onTerminal(folder, words, replies: [string, string][], shell = "") {
  const command = ["/bin/sh", "-c", `exec "$@" ${shell}`, "sh", process.execPath, JUDGE, ...words.split(" ")];
  const { stdout, exitCode } = await execa("python3", ["-c", TYPIST, JSON.stringify(replies), ...command], {
    cwd: folder.root,
    env: { TERM: "dumb", NO_COLOR: "1" },
    reject: false,
  });
  return { screen: stdout.replaceAll("\r", ""), exitCode };
}
