/** The versions of the ICPC problem package format, the newest first. */
export const PACKAGE_FORMATS = ["2025-09", "legacy"] as const;

export type PackageFormat = (typeof PACKAGE_FORMATS)[number];
