import { formatCount } from "../core/units.ts";
import type { DoctorResult } from "../workflows/doctor.ts";
import { paragraph, table, type Look } from "./text.ts";

export function renderDoctor(
  { node, jobs, approximate, sandboxed, noSandboxBecause, languages }: DoctorResult,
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
  ];
}
