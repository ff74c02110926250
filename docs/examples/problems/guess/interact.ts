import { accept, interact, reject } from "knight-judge/kit";

interact(({ input, output, say }) => {
  const secret = input.int();
  for (let guesses = 1; guesses <= 10; guesses++) {
    const guess = output.int(1, 1000);
    say(guess === secret ? "correct" : guess < secret ? "higher" : "lower");
    if (guess === secret) accept(`${guesses} guesses`);
  }
  reject("ten guesses were not enough");
});
