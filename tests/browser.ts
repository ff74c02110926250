import { chromium } from "playwright-core";
import { findProgram } from "../judge/exec/machine.ts";

export const CHROMIUM = ["chromium", "chromium-browser"].map(findProgram).find(Boolean);

export function launchBrowser() {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  });
}
