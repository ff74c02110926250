import { ZERO } from "./main.mjs";
export const offset = ZERO ?? 0;
