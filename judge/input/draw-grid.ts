import type { Random } from "../core/random.ts";
import type { GridItem } from "./description.ts";
import type { Shape, Style } from "./style.ts";

/** The share of cells that are not the first, plain kind. */
const DENSITY = { blank: 0, sparse: 0.06, light: 0.25, heavy: 0.7, dense: 0.94, full: 1 };

function cellDrawer(
  cells: string,
  pattern: Shape["cells"],
  random: Random,
): (row: number, column: number) => string {
  const others = cells.replaceAll(cells[0], "");
  if (pattern === "even" || others === "") return () => random.pick(cells);
  if (pattern !== "striped") return () => (random.chance(DENSITY[pattern]) ? random.pick(others) : cells[0]);
  const down = random.int(0, 1);
  const across = random.int(0, 1);
  const period = random.int(2, 4);
  return (row, column) =>
    ((row * down + column * across) % period === 1) !== random.chance(0.1) ? random.pick(others) : cells[0];
}

/** Marks go to opposite corners as often as not, since far apart is where long answers are. */
function markPlaces(count: number, height: number, width: number, spread: boolean, random: Random): number[] {
  const last = height * width - 1;
  const corners = random.pick([
    [0, last],
    [last, 0],
    [width - 1, last - width + 1],
    [last - width + 1, width - 1],
  ]);
  const places = new Set(spread || random.chance(last < 100 ? 0.25 : 0.6) ? corners.slice(0, count) : []);
  while (places.size < count) places.add(random.int(0, last));
  return [...places];
}

export function drawGrid(
  item: GridItem,
  height: number,
  width: number,
  { shape, spread = false }: Style,
  random: Random,
): string[] {
  const drawCell = cellDrawer(item.cells, shape.cells, random);
  const cells = Buffer.allocUnsafe(2 * width);
  const rows = Array.from({ length: height }, (_, row) => {
    for (let column = 0; column < width; column++)
      cells.writeUInt16LE(drawCell(row, column).charCodeAt(0), 2 * column);
    return cells.toString("utf16le");
  });
  markPlaces(item.once.length, height, width, spread, random).forEach((place, mark) => {
    const row = Math.floor(place / width);
    const column = place % width;
    rows[row] = rows[row].slice(0, column) + item.once[mark] + rows[row].slice(column + 1);
  });
  return rows;
}
