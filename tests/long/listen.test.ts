import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { SUM, workspaces } from "../support.ts";

const workspace = workspaces();

/** It has every key that Competitive Companion documents. */
const OFFER = {
  name: "A. Two Numbers",
  group: "Example Judge - Round 1",
  url: "https://judge.example/1/A",
  interactive: false,
  memoryLimit: 512,
  timeLimit: 1500,
  tests: [
    { input: "1 2\n", output: "3\n" },
    { input: " 007 1\n", output: "8\n" },
  ],
  testType: "single",
  input: { type: "stdin" },
  output: { type: "stdout" },
  languages: { java: { mainClass: "Main", taskClass: "ATwoNumbers" } },
  batch: { id: "0b0f6a52-52a4-4a55-9d59-3f1f0d8f7c11", size: 1 },
};

async function listening(folder, flags = "") {
  const judge = folder.judge(`listen --port 0 --json${flags}`);
  onTestFinished(() => void judge.kill());
  let said = "";
  while (!/127\.0\.0\.1:\d+\./.test(said)) said += String((await once(judge.stderr, "data"))[0]);
  const port = /127\.0\.0\.1:(\d+)/.exec(said)[1];
  const send = async (body, headers = {}, method = "POST") => {
    const sent = request({
      host: "127.0.0.1",
      port,
      method,
      agent: false,
      headers: { "content-type": "application/json", connection: "keep-alive", ...headers },
    });
    sent.end(typeof body === "string" ? body : JSON.stringify(body));
    const [response] = await once(sent, "response");
    response.resume();
    return response.statusCode;
  };
  return { judge, port, send };
}

test("a contest becomes problems that can be judged, whatever their titles", async () => {
  const folder = workspace();
  const { judge, send } = await listening(folder, " --once");
  const names = [OFFER.name, OFFER.name, "../../\x1b[2J..", "Два числа", "List"];
  const statuses = names.map((name, at) =>
    send(
      { ...OFFER, name, url: OFFER.url + at, batch: { ...OFFER.batch, size: names.length } },
      { origin: "chrome-extension://abcdef" },
    ),
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 200, 200, 200]);
  const { stdout, exitCode } = await judge;
  expect([exitCode, JSON.parse(stdout).problems.length]).toEqual([0, 5]);
  expect(readdirSync(folder.path("problems")).sort()).toEqual([
    "2j",
    "a-two-numbers",
    "a-two-numbers-2",
    "list-problem",
    "два-числа",
  ]);
  folder.write({ "solutions/a-two-numbers/sum.js": SUM });
  expect(await folder.json("a-two-numbers")).toMatchObject({
    title: OFFER.name,
    limits: { timeMs: 1500, memoryBytes: 512 * 2 ** 20 },
    verdicts: { "sum.js": "AC", "main.ts": "WA" },
  });
});

test("what a web page could send is refused, and no bad request ends it", async () => {
  const folder = workspace();
  const { judge, port, send } = await listening(folder);
  const huge = " ".repeat(17 * 2 ** 20);
  expect([
    await send(OFFER, { origin: "https://page.example" }),
    await send(OFFER, { origin: "null" }),
    await send(OFFER, { host: `page.example:${port}` }),
    await send(OFFER, { "content-type": "text/plain" }),
    await send("", {}, "OPTIONS"),
    await send(huge),
    await send(huge, { "transfer-encoding": "chunked" }),
    await send("{"),
    await send({ name: "No tests" }),
  ]).toEqual([403, 403, 403, 415, 405, 413, 413, 400, 400]);
  expect(readdirSync(folder.root)).toEqual([]);

  expect(await send(OFFER)).toBe(200);
  folder.write({ "solutions/a-two-numbers/main.ts": "mine" });
  expect(await send(OFFER)).toBe(409);
  expect(folder.read("solutions/a-two-numbers/main.ts")).toBe("mine");
  expect(await folder.json(`listen --port ${port}`)).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringContaining(`Port ${port} is in use`) },
  });
  judge.kill("SIGINT");
  const { stdout, exitCode } = await judge;
  expect([exitCode, JSON.parse(stdout).problems.length]).toEqual([130, 1]);
});

test("a problem starts from the user's template, in the language that is asked for", async () => {
  const settings = "languages: { c: { template: start.c }, python: { template: start.py } }";
  const folder = workspace({
    "problems/.keep": "",
    "judge.yaml": settings,
    "start.c": "",
    "start.py": "# mine\n",
  });
  const { judge, send } = await listening(folder, " --once --language python");
  await send(OFFER);
  await judge;
  expect(folder.files("solutions")).toEqual(["a-two-numbers/main.py"]);
  expect(folder.read("solutions/a-two-numbers/main.py")).toBe("# mine\n");
});

test("files are named only where solutions can know their names", async () => {
  const file = (fileName) => ({ type: "file", fileName });
  const pattern = { type: "regex", pattern: "sum_.*input[.]txt" };
  const pairings = [
    [pattern, file("sum_output.txt"), 0, 1],
    [pattern, OFFER.output, 0, 1],
    [file("a.in"), file("a.out"), "a.in", "a.out"],
    [file(" a.in\n"), OFFER.output, "a.in", 1],
    [OFFER.input, file("a.out"), 0, "a.out"],
    [file("standard input"), file("stdout"), 0, 1],
    [file("../a.in"), file("a.out"), 0, 1],
    [file("a.txt"), file("a.txt"), 0, 1],
  ];
  const folder = workspace();
  const { judge, send } = await listening(folder, " --once");
  const batch = { ...OFFER.batch, size: pairings.length };
  for (const [at, [input, output]] of pairings.entries())
    await send({ ...OFFER, name: `p${at}`, input, output, batch });
  await judge;
  for (const [at, [, , from, to]] of pairings.entries()) {
    folder.write({
      [`solutions/p${at}/sum.js`]: `const fs = require("fs"), [from, to] = ${JSON.stringify([from, to])};
const [a, b] = fs.readFileSync(from, "utf8").trim().split(" ");\nfs.writeFileSync(to, +a + +b + "\\n");\n`,
    });
    expect([at, (await folder.json(`p${at} sum.js`)).verdicts]).toEqual([at, { "sum.js": "AC" }]);
  }
});
