import { check, nextPass, reject } from "knight-judge/kit";

check(({ input, output, memo }) => {
  if (input.word() === "send") {
    const word = output.word();
    if (!/^[a-z]{1,16}$/.test(word)) reject("that is no word of at most 16 letters");
    nextPass(`receive ${word}`, input.word());
  } else {
    const received = output.word();
    if (received !== memo) reject(`${memo} was sent, and ${received} was received`);
  }
});
