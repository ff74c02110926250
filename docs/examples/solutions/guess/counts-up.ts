// Wrong: it needs up to 1,000 guesses.
import { readSync } from "node:fs";

const reply = Buffer.alloc(16);
for (let guess = 1; !reply.includes("correct"); guess++) {
  console.log(guess);
  readSync(0, reply);
}
