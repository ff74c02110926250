// Wrong: it will not let a player follow into the cell that the other is just leaving.
import { nextStates, search, size } from "./_board.ts";

function waitsForRoom(state: number): number[] {
  const [a, b] = [Math.floor(state / size), state % size];
  return nextStates(state).filter((next) => Math.floor(next / size) !== b && next % size !== a);
}

console.log(search(waitsForRoom));
