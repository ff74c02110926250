// What `new --from` and `infer` share: the inference, held once more to every case by the judge's own validator.
import { ValueError } from "../../core/schema.ts";
import { describeArguments } from "../../input/arguments/index.ts";
import { describeInput } from "../../input/describe.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import type { Description } from "../../input/model/description.ts";
import { InvalidInput } from "../../input/model/reader.ts";
import { checkInput } from "../../input/parse.ts";
import { inputText } from "../../problem/write-input.ts";
import { inferInput, type Evidence, type Statement } from "../../statement/index.ts";

/** Both commands have these in their JSON. */
export interface Findings {
  readonly input: readonly WrittenItem[] | null;
  /** This says why `input` is null. */
  readonly failure: string | null;
  readonly unread: readonly string[];
  readonly assumed: readonly string[];
  readonly doubts: readonly string[];
}

export interface Described {
  readonly findings: Findings;
  readonly description?: Description;
  /** These are the keys for problem.yaml. It is empty where the input was not read. */
  readonly text: string;
}

const UNTIDY =
  "# Some cases have stray spaces or blank lines, and programs get them as they are.\ntidy: false\n";

export function undescribed(failure: string, doubts: readonly string[]): Described {
  return { findings: { input: null, failure, unread: [], assumed: [], doubts }, text: "" };
}

/** A short statement tells of its input among the rest, and a rule there must not be lost without a word. */
function withInputSection(statement: Statement | undefined): Statement | undefined {
  const isWhole = statement && statement.input.length + statement.constraints.length === 0;
  if (!isWhole) return statement;
  // The rows of a table there are subtasks as a rule, whose bounds are not the problem's.
  return { ...statement, legend: [], input: statement.legend.filter(({ text }) => !text.includes(" | ")) };
}

/** With `keepsBytes`, programs go on getting each case as they did, so that no verdict can change. */
export function describe(evidence: Evidence, keepsBytes: boolean): Described {
  const {
    input,
    failure = "The input could not be read.",
    comments,
    unread,
    assumed,
    doubts: breaches,
  } = inferInput({ ...evidence, statement: withInputSection(evidence.statement) });
  const { signature, cases, statement } = evidence;
  const doubts = [...(statement?.doubts ?? []), ...breaches];
  if (!input) return undescribed(failure, doubts);
  let subject = "What was read is no valid description";
  try {
    const description = signature ? describeArguments(input, signature) : describeInput(input);
    const untidy = cases.filter((each) => {
      subject = `What was read does not allow ${each.name}`;
      return checkInput(description, each.bytes);
    });
    const text =
      inputText({ input, comments, unread, doubts }) + (keepsBytes && untidy.length > 0 ? UNTIDY : "");
    return { findings: { input, failure: null, unread, assumed, doubts }, description, text };
  } catch (error) {
    if (!(error instanceof ValueError || error instanceof InvalidInput)) throw error;
    return undescribed(`${subject}: ${error.message.replace(/\.$/, "")}.`, doubts);
  }
}
