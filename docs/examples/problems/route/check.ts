import { check, fail, reject } from "knight-judge/kit";

check(({ input, answer, output }) => {
  const [size, goalRow, goalColumn] = input.ints(3);
  const [fewest, moves] = [answer.int(), output.int(0)];
  let [row, column] = [1, 1];
  for (let move = 1; move <= moves; move++) {
    const [toRow, toColumn] = output.ints(2, 1, size);
    if (Math.abs((toRow - row) * (toColumn - column)) !== 2) reject(`move ${move} is no knight's move`);
    [row, column] = [toRow, toColumn];
  }
  if (row !== goalRow || column !== goalColumn) reject("the route ends on another cell");
  if (moves !== fewest) (moves > fewest ? reject : fail)(`${moves} moves, where the answer has ${fewest}`);
});
