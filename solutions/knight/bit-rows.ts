// Holds the whole frontier as one BigInt for each piece, and makes each move on all cells at once.
import { board, height, width } from "./_board.ts";

// Two empty columns after each row keep a move from wrapping round.
const stride = width + 2;

function cellsOf(kinds: RegExp): bigint {
  const rows = Array.from({ length: height }, (_, row) => board.slice(row * width, (row + 1) * width));
  return BigInt(`0b${rows.map((row) => row.replace(kinds, "1").replace(/[^1]/g, "0")).join("00")}`);
}

/** The cells that lie so many rows and columns away, in any of the four directions. */
function moved(cells: bigint, rows: number, columns: number): bigint {
  const shifts = [rows * stride + columns, rows * stride - columns].map(BigInt);
  return shifts.reduce((all, shift) => all | (cells << shift) | (cells >> shift), 0n);
}

function fewestMoves(): number {
  const [red, plain, goal] = [/R/g, /[^R]/g, /G/g].map(cellsOf);
  let [knights, bishops] = [cellsOf(/S/g), 0n];
  let [newToKnights, newToBishops] = [(red | plain) ^ knights, red | plain];
  for (let moves = 0; knights !== 0n || bishops !== 0n; moves++) {
    if (((knights | bishops) & goal) !== 0n) return moves;
    const jumps = moved(knights, 2, 1) | moved(knights, 1, 2);
    const steps = moved(bishops, 1, 1);
    knights = ((jumps & plain) | (steps & red)) & newToKnights;
    bishops = ((jumps & red) | (steps & plain)) & newToBishops;
    newToKnights ^= knights;
    newToBishops ^= bishops;
  }
  return -1;
}

console.log(fewestMoves());
