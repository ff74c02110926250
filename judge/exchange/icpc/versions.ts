/** The versions of the ICPC problem package format, the newest first. */
export const PACKAGE_FORMATS = ["2025-09", "legacy"] as const;

export type PackageFormat = (typeof PACKAGE_FORMATS)[number];

/** DOMjudge reads neither version as it is written, so it has a format of its own. */
export const JUDGE_FORMATS = [...PACKAGE_FORMATS, "domjudge"] as const;

export type JudgeFormat = (typeof JUDGE_FORMATS)[number];

/** The tools that take each format. */
export const FORMAT_READERS: Readonly<Record<JudgeFormat, readonly string[]>> = {
  "2025-09": ["BAPCtools"],
  legacy: ["problemtools", "Kattis"],
  domjudge: ["DOMjudge"],
};
