import { readFileSync } from "fs";
const enum Size { Small = 1, Large = Small < 2 ? 2 : 3 }
namespace Order { export const less = <T,>(a: T, b: T): boolean => a < b; }
abstract class Base { abstract size(): number; }
class Box extends Base {
  constructor(private readonly side: number) { super(); }
  size(): number;
  size(times = 1): number { return (this.side as number) > Size.Large ? this.side! * times : <number>0; }
}
const boxes = new Map<number, Array<Box>>();
for (let n = +readFileSync(0, "utf8"); Order.less<number>(0, n); n--) boxes.set(n, [new Box(n)]);
console.log(boxes.get(3)?.[0].size() ?? "none");
