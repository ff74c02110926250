import { formatCount } from "../core/units.ts";
import type { DoctorResult, LanguageHealth, QueueHealth } from "../workflows/doctor.ts";
import { paragraph, stack, table, type Look } from "./text.ts";

function renderQueue(queue: QueueHealth, languages: readonly LanguageHealth[], look: Look): string[] {
  const { server, reached, encrypted, unusableBecause, version, eviction, workers } = queue;
  const say = (text: string): string[] => paragraph(text, look, "  ");
  const names = (isListed: (id: string) => boolean): string =>
    languages.flatMap(({ id, name }) => (isListed(id) ? name : [])).join(", ");
  const link = encrypted
    ? "The link is encrypted, and the certificate verifies."
    : "The link is not encrypted. Between machines, use TLS with a rediss:// URL.";
  const reach = reached ? say(`Redis ${version ? `${version} ` : ""}at ${server} is reached. ${link}`) : [];
  if (unusableBecause !== null)
    return [...reach, ...say(unusableBecause).map((line) => look.chalk.red(line))];
  const lacking = names((id) => !workers.some((worker) => worker.languages.includes(id)));
  const rows = workers.map((worker) => [
    worker.name,
    `${formatCount(worker.jobs, "run")} at a time`,
    names((id) => worker.languages.includes(id)),
  ]);
  return stack(
    reach,
    say("It allows all that the queue needs."),
    eviction !== null &&
      say(
        `When it is full it drops keys (${eviction}), and runs are then repeated. Prefer maxmemory-policy noeviction.`,
      ),
    workers.length === 0
      ? say("No worker is connected. Start one with judge worker, on the same queue.")
      : [
          say(`It has ${formatCount(workers.length, "worker")}:`),
          table(rows, "    "),
          lacking !== "" && say(`No worker has ${lacking}.`),
        ],
  );
}

export function renderDoctor(
  { node, jobs, approximate, sandboxed, noSandboxBecause, languages, queue }: DoctorResult,
  look: Look,
): string[] {
  const { green, yellow, red, dim, bold } = look.chalk;
  const paints = { works: green, untested: dim, missing: yellow, broken: red };
  const rows = languages.flatMap(({ name, status, detail }) =>
    detail
      .split("\n")
      .slice(0, 4)
      .map((line, at) => (at === 0 ? [name, { text: status, paint: paints[status] }, line] : ["", "", line])),
  );
  const measuring = approximate
    ? "Times and memory are polled, and so approximate. With a C compiler (apt install gcc) they come from the kernel."
    : "Times and peak memory come from the kernel, through a small C supervisor.";
  const isolation = sandboxed
    ? "Programs and their builds are confined by bubblewrap."
    : `Programs run with all your rights: ${noSandboxBecause ?? "the sandbox is off"}.`;
  return [
    bold("Languages"),
    ...table(rows),
    bold("Measuring"),
    ...paragraph(`${measuring} Node ${node}, ${formatCount(jobs, "run")} at a time.`, look, "  "),
    bold("Sandbox"),
    ...paragraph(isolation, look, "  "),
    ...(queue ? [bold("Queue"), ...renderQueue(queue, languages, look)] : []),
  ];
}
