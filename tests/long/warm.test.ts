// A warm sandbox is held against a fresh one.
// What it forbids is in sandbox.test.ts, and what it measures in contract.test.ts.
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { hasSandbox, needs, needsPrograms, problem, processesNaming, SHELL, workspaces } from "../support.ts";

const workspace = workspaces();
const isReady = hasSandbox && findProgram("gcc");
beforeEach((context) => needs(context, isReady, "bubblewrap and gcc"));

/** Each kind has code that tells whether it is there, and code that leaves it behind. */
const LEFTOVERS = {
  "a file": ['access("left", F_OK) == 0', 'creat("left", 0)'],
  "a locked folder": ['access("a", F_OK) == 0', 'mkdir("a", 0700), creat("a/b", 0), chmod("a", 0)'],
  "a very deep folder": [
    'access("/scratch/deep", F_OK) == 0',
    'for (int i = 0; i < 3000; i++) mkdir("deep", 0700), chdir("deep")',
  ],
  "a link to what is outside": ['readlink("link", text, 9) > 0', 'symlink("/usr", "link")'],
  "the folder's mode": ['(stat(".", &status), status.st_mode & 1) == 0', 'chmod(".", 0700)'],
  "the folder's time": ['(stat(".", &status), status.st_mtime == 7)', 'utime(".", &(struct utimbuf){7, 7})'],
  "stdout's mode": ["(fstat(1, &status), status.st_mode & 0777) == 0600", "fchmod(1, 0600)"],
  "a process": ["kill(-1, 0) == 0", "if (fork() == 0) setsid(), pause()"],
  "shared memory": ["shmget(7, 0, 0) >= 0", "shmget(7, 9, IPC_CREAT | 0600)"],
  "a semaphore": ["semget(7, 0, 0) >= 0", "semget(7, 1, IPC_CREAT | 0600)"],
  "a message queue": ["msgget(7, 0) >= 0", "msgget(7, IPC_CREAT | 0600)"],
  "a POSIX queue": ['mq_open("/q", O_RDONLY) >= 0', 'mq_open("/q", O_CREAT | O_RDWR, 0600, NULL)'],
  "a key": [
    'syscall(SYS_keyctl, KEYCTL_SEARCH, KEY_SPEC_USER_KEYRING, "user", "k", 0) >= 0',
    'syscall(SYS_add_key, "user", "k", "v", 1, KEY_SPEC_USER_KEYRING)',
  ],
  "its supervisor's time slice": [
    "(syscall(SYS_sched_getattr, 1, slice, 48, 0), slice[3] == 1000007)",
    "syscall(SYS_sched_setattr, 1, (long[6]){48, 0, 0, 1000007}, 0)",
  ],
  "a limit on its supervisor": [
    "(prlimit(1, RLIMIT_NOFILE, NULL, &limit), limit.rlim_cur == 77)",
    "prlimit(1, RLIMIT_NOFILE, &(struct rlimit){77, 77}, NULL)",
  ],
};
const KINDS = Object.keys(LEFTOVERS);
const HEADERS =
  "fcntl linux/keyctl mqueue signal stdio sys/msg sys/resource sys/sem sys/shm sys/stat sys/syscall unistd utime";
// It prints whether it found the thing, and whether it can see the one that it left.
const LEAVER = `#define _GNU_SOURCE
${HEADERS.replace(/(\S+) ?/g, "#include <$1.h>\n")}
int main(void) {
  struct stat status; struct rlimit limit; char text[9]; long slice[6]; int kind;
  scanf("%d", &kind);
  ${Object.values(LEFTOVERS)
    .map(
      ([find, leave], at) =>
        `if (kind == ${at}) { int found = ${find}; ${leave}; printf("%d %d", found, ${find}); }`,
    )
    .join("\n")}
}`;

describe("a run in a warm sandbox finds nothing of the run before:", () => {
  let cases;
  beforeAll(async () => {
    if (!isReady) return;
    const samples = KINDS.flatMap((_, kind) =>
      [1, 2, 3].map((turn) => `{ input: ${kind} ${turn}, output: 0 1 }`),
    );
    const folder = workspace(
      problem(`limits: { time: 10s }\nsamples: [${samples.join()}]`, { "a.c": LEAVER }),
    );
    ({ cases } = (await folder.json("p --sandbox on --all --jobs 1")).of["a.c"]);
  });

  test.for(KINDS)("%s", (kind, context) => {
    const mine = cases.slice(3 * KINDS.indexOf(kind)).slice(0, 3);
    const isUnknown = mine.every(({ message }) => message.includes('expected "1", got "0"'));
    needs(context, !isUnknown, `a kernel on which a run can leave ${kind}`);
    expect(mine.map(({ verdict, message }) => verdict + message)).toEqual(["AC", "AC", "AC"]);
  });
});

test("a program keeps its sandbox from its second run on, shares it with no other, and leaves nothing running", async (context) => {
  needsPrograms(context, "ps");
  // A new sandbox starts its process ids again.
  const spec = `samples: [${[2, 2, 3, 4].map((id, at) => `{ input: ${at}, output: ${id} }`).join()}]\nlimits: { time: 100s }`;
  const folder = workspace(problem(spec, { "a.sh": "echo $$", "b.sh": "echo  $$" }, SHELL));
  expect((await folder.json("p --sandbox on --jobs 1")).verdicts).toEqual({ "a.sh": "AC", "b.sh": "AC" });
  expect(await processesNaming(folder.root)).toEqual([]);
});

test("each warm run has its own time, memory and output", async () => {
  const source = `#include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    int main(void) {
      long turn, mib, ms, bytes;
      scanf("%ld %ld %ld %ld", &turn, &mib, &ms, &bytes);
      volatile char *memory = malloc(mib << 20);
      for (long at = 0; at < mib << 20; at += 4096) memory[at] = 1;
      while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {}
      printf("%*d", (int)bytes, 1);
    }`;
  const inputs = ["0 0 1", "100 0 1", "0 400 1", "0 0 20000000", "0 0 1"];
  const samples = inputs.map((input, turn) => `{ input: ${turn} ${input}, output: 1 }`);
  const folder = workspace(problem(`limits: { time: 20s }\nsamples: [${samples.join()}]`, { "a.c": source }));
  const { verdict, cases } = (await folder.json("p --sandbox on --jobs 1")).of["a.c"];
  expect([verdict, cases.map(({ memoryBytes }) => memoryBytes > 50e6)]).toEqual([
    "AC",
    [false, true, false, false, false],
  ]);
  expect([cases[2].cpuMs >= 400, cases[4].cpuMs < 400]).toEqual([true, true]);
});
