// What DOMjudge makes of a zip, by the rules of its importer and its judgehost in versions 8.3 to 10.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execaSync } from "execa";
import { unzipSync } from "fflate";
import { parse } from "yaml";

const VALIDATIONS = ["default", "custom", "custom interactive", "custom multi-pass"];
const RESULTS = { accepted: "AC", wrong_answer: "WA", no_output: "no output", run_time_error: "RE" };

export class DomjudgeProblem {
  readonly files: Record<string, string>;
  readonly names: string[];
  readonly settings: {
    type: string;
    validation: string;
    validator_flags?: string;
    limits: Record<string, number>;
  };
  readonly #folder: string;

  /** It asks of the zip all that the importer does, and builds the validator in a folder beside it. */
  constructor(zip: string) {
    const members = Object.entries(unzipSync(readFileSync(zip)));
    this.files = Object.fromEntries(members.map(([name, body]) => [name, Buffer.from(body).toString()]));
    this.names = Object.keys(this.files).toSorted();
    this.settings = parse(this.files["problem.yaml"]);
    this.#folder = mkdtempSync(`${zip}-`);
    const { type, validation } = this.settings;
    assert.match(type, /^(pass-fail|scoring)( interactive)?( multi-pass)?$/);
    assert.ok(VALIDATIONS.includes(validation));
    assert.match(this.files["domjudge-problem.ini"], /^([\w-]+ = "[^"\\$\n]+"\n)+$/);
    assert.ok(
      this.files["domjudge-problem.ini"].includes(`timelimit = "${Number(this.files[".timelimit"])}"`),
    );
    const parts = this.names.filter((name) => /^output_validator.*[^/]$/.test(name));
    assert.equal(parts.length > 0, validation !== "default");
    // It keeps only the last part of each name, and makes only these two executable.
    for (const name of parts)
      writeFileSync(join(this.#folder, basename(name)), this.files[name], {
        flag: "wx",
        mode: ["build", "run"].includes(basename(name)) ? 0o755 : 0o644,
      });
    if (parts.length > 0) execaSync("./build", { cwd: this.#folder });
  }

  get cases(): string[] {
    return this.names
      .filter((name) => /^data\/(sample|secret)\/.*\.in$/.test(name))
      .map((name) => name.slice(0, -3));
  }

  /** `solve` gives all that a solution prints. No group's flags are passed, since only version 10 has them. */
  ruleOn(path: string, solve: (input: string) => string): { verdict: string; score?: number } {
    const cwd = mkdtempSync(join(this.#folder, "case-"));
    const at = (name: string): string => join(cwd, name);
    const { validation, validator_flags: flags, limits } = this.settings;
    const isInteractive = validation === "custom interactive";
    mkdirSync(at("feedback"));
    writeFileSync(at("in"), this.files[`${path}.in`]);
    writeFileSync(at("ans"), this.files[`${path}.ans`]);
    const args = [
      "in",
      "ans",
      ...(isInteractive ? ["feedback"] : ["feedback/", ...(flags?.split(" ") ?? [])]),
    ];
    for (let pass = 0; pass < (limits.validation_passes ?? 1); pass++) {
      const input = solve(readFileSync(at("in"), "utf8"));
      const isRight = input.trim() === this.files[`${path}.ans`].trim();
      const { exitCode } =
        validation === "default"
          ? { exitCode: isRight ? 42 : 43 }
          : execaSync(join(this.#folder, "run"), args, {
              cwd,
              input,
              reject: false,
              env: { TMPDIR: "/1/write_tmp" },
            });
      assert.ok([42, 43].includes(exitCode));
      if (exitCode === 42 && existsSync(at("feedback/nextpass.in"))) {
        renameSync(at("feedback/nextpass.in"), at("in"));
        continue;
      }
      const hasScore = existsSync(at("feedback/score.txt"));
      // A score in any other problem is an error.
      assert.ok(!hasScore || this.settings.type.startsWith("scoring"));
      return {
        verdict: exitCode === 42 ? "AC" : input === "" && !isInteractive ? "no output" : "WA",
        score: hasScore ? Number(readFileSync(at("feedback/score.txt"), "utf8")) : undefined,
      };
    }
    throw new Error("The validator asks for too many passes.");
  }

  verdictOf(solve: (input: string) => string): string {
    const verdicts = this.cases.map((path) => this.ruleOn(path, solve).verdict);
    return verdicts.find((verdict) => verdict !== "AC") ?? "AC";
  }

  scoreOf(solve: (input: string) => string, folder = "data"): number {
    const { grader_flags: flags, accept_score: whole } = parse(this.files[`${folder}/testdata.yaml`]);
    const inner = this.names.filter(
      (name) => name.endsWith("/testdata.yaml") && dirname(dirname(name)) === folder,
    );
    const own = this.cases.filter((path) => dirname(path) === folder).map((path) => this.ruleOn(path, solve));
    // A group that has groups ignores its cases.
    assert.ok(inner.length === 0 || own.length === 0);
    const given = own.flatMap(({ score }) => score ?? []);
    const once = own.every(({ verdict }) => verdict === "AC") ? whole : 0;
    const scores =
      inner.length > 0
        ? inner.map((name) => this.scoreOf(solve, dirname(name)))
        : given.length > 0
          ? given
          : [once];
    const sum = scores.reduce((a, b) => a + b);
    return { sum, avg: sum / scores.length, min: Math.min(...scores) }[flags];
  }

  /** The verdict that it expects of each submission. One of several files counts only if its folder has an entry. */
  get expected(): Record<string, string> {
    const found = this.names.flatMap((name) => {
      const [, folder, own] = /^submissions\/([^/]+)\/([^/]+)\/?$/.exec(name) ?? [];
      return own === undefined ? [] : [[own, RESULTS[folder]]];
    });
    return Object.fromEntries(found);
  }
}
