// This makes a checkout ready to run. It is plain JavaScript, because nothing is installed when it starts.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const INSTALL_STAMP = "node_modules/.installed-from";
const BUILD_STAMP = "dist/build-id";

/** @param {string} file @returns {string} */
function read(file) {
  return existsSync(join(root, file)) ? readFileSync(join(root, file), "utf8") : "";
}

/** @param {string[]} texts @returns {string} */
function hash(texts) {
  return texts
    .reduce((sum, text) => sum.update(text), createHash("sha256"))
    .digest("hex")
    .slice(0, 32);
}

/** @returns {string} */
function installId() {
  return hash([read("package-lock.json"), process.platform, process.arch]);
}

/** Hashes all that the build is made from. @returns {string} */
export function sourceId() {
  const sources = readdirSync(join(root, "judge"), { recursive: true, encoding: "utf8" })
    .filter((file) => /^(?!.*\.test\.ts$).*\.\w+$/.test(file))
    .map((file) => `judge/${file}`);
  return hash(
    [...sources.toSorted(), "package.json", "package-lock.json", "scripts/build.mjs"].flatMap((file) => [
      file,
      read(file),
    ]),
  );
}

/** Says whether every package that the lock file needs here is installed, at its version. @returns {boolean} */
function matchesLockFile() {
  /** @type {(file: string) => Record<string, { version: string, optional?: boolean }>} */
  const packages = (file) => JSON.parse(read(file) || "{}").packages ?? {};
  const installed = packages("node_modules/.package-lock.json");
  const wanted = Object.entries(packages("package-lock.json")).filter(
    ([path, { optional }]) => path !== "" && !optional,
  );
  return wanted.every(
    ([path, { version }]) => installed[path]?.version === version && existsSync(join(root, path)),
  );
}

/** Runs a step with its output on stderr, since stdout may be meant for JSON.
 * @param {string} announcement @param {string} program @param {string[]} words @returns {void} */
function step(announcement, program, words) {
  console.error(announcement);
  // Flags that the user meant for the judge reach us as npm's settings, and must not steer npm itself.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(json|all|save|name)$/.test(name)),
  );
  const { status, error } = spawnSync(program, words, { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(
    `That failed${error ? `: ${error.message}` : ""}. Mend the cause, then run the same command again.`,
  );
  process.exit(3);
}

/** @param {number} pid @returns {boolean} */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two commands started together in a fresh clone must not both install. @returns {Promise<() => void>} */
async function lock() {
  const path = join(tmpdir(), `knight-judge-setup-${hash([root])}`);
  for (;;) {
    try {
      writeFileSync(path, String(process.pid), { flag: "wx" });
      return () => rmSync(path, { force: true });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") return () => {};
      await sleep(200);
      if (existsSync(path) && !isAlive(Number(readFileSync(path, "utf8")) || 2 ** 30))
        rmSync(path, { force: true });
    }
  }
}

/** Installs and builds whatever is missing or out of date. @returns {Promise<void>} */
export async function setUp() {
  const isInstalled = () => read(INSTALL_STAMP) === installId();
  const isBuilt = () => read(BUILD_STAMP) === sourceId();
  if (isInstalled() && isBuilt()) return;
  const unlock = await lock();
  if (!isInstalled()) {
    const words = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    if (!matchesLockFile()) step("Installing dependencies (once)…", "npm", words);
    mkdirSync(join(root, "node_modules"), { recursive: true });
    writeFileSync(join(root, INSTALL_STAMP), installId());
  }
  if (!isBuilt()) step("Building the judge (once)…", process.execPath, ["scripts/build.mjs"]);
  unlock();
}
