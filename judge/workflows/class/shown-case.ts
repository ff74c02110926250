import type { Content } from "../../core/content.ts";
import { KIB } from "../../core/units.ts";
import type { Graded } from "../../grade/check.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { readableStderr } from "../../program/symptoms.ts";
import type { BuiltHandIn } from "./work.ts";

/** A case as a student's feedback has it: texts under their labels. */
export type ShownCase = readonly {
  readonly label: string;
  readonly text: string;
  /** What was cut from its end. */
  readonly moreBytes: number;
}[];

/** The same, with its texts still in the store. */
export type KeptCase = readonly { readonly label: string; readonly content: Content }[];

const MOST_SHOWN_BYTES = 64 * KIB;

export async function keepCase(
  services: Services,
  { program, tidy }: BuiltHandIn,
  testCase: TestCase,
  { run, output, pass }: Graded,
): Promise<KeptCase> {
  const { input, answer, rules } = testCase;
  const part = (label: string, content: Content | undefined): KeptCase =>
    content ? [{ label, content }] : [];
  const isTalk = rules.kind === "interactive";
  const dialogue = isTalk
    ? (await grade(services, program, testCase, { record: true })).run.stdout
    : undefined;
  const stderr = tidy(readableStderr(program, run));
  return [
    part("Input", input),
    part(`Input of pass ${pass?.number}`, pass?.input),
    part("Expected", isTalk ? undefined : answer),
    part("Your output", isTalk ? undefined : (output ?? run.stdout)),
    part("Dialogue (< you, > the judge)", dialogue),
    part(
      rules.signature ? "Printed" : "Your stderr",
      stderr.trim() ? services.store.putText(stderr) : undefined,
    ),
  ].flat();
}

export function readCase({ store }: Services, kept: KeptCase, mostBytes = MOST_SHOWN_BYTES): ShownCase {
  return kept.map(({ label, content }) => ({
    label,
    text: store.text(content, mostBytes),
    moreBytes: Math.max(0, content.size - mostBytes),
  }));
}
