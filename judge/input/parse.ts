import { formatNumber } from "../core/units.ts";
import { quote } from "../core/visible.ts";
import {
  exactly,
  type Description,
  type GridItem,
  type Item,
  type LineItem,
  type OneOfItem,
  type RepeatItem,
} from "./description.ts";
import { ExpressionError, type Scope } from "./expression.ts";
import { readAtom, readList, readWord } from "./parse-field.ts";
import { readGraph } from "./parse-graph.ts";
import { InputFault, Reader, type Observer } from "./reader.ts";
import { bind, type Atom, type FieldValue, type Part, type Value } from "./value.ts";

/** A quick look at the first token, which spares most alternatives a thrown fault. */
function mayStartWith([item]: Description, token: string): boolean {
  const type = item.kind === "line" ? item.fields[0]?.type : undefined;
  if (type?.kind === "choice") return type.words.includes(token);
  if (type?.kind !== "number" || type.decimals > 0) return true;
  const { low, high } = type.range;
  if (low.names.length + high.names.length > 0) return true;
  return (
    /^-?\d+$/.test(token) &&
    BigInt(token) >= low.evaluate(NO_NAMES) &&
    BigInt(token) <= high.evaluate(NO_NAMES)
  );
}

const NO_NAMES: Scope = new Map();

class Parser {
  readonly #reader: Reader;
  readonly #scope: Scope = new Map();
  readonly #keep: boolean;
  /** Of the faults that were backed out of, the one that got furthest. */
  #furthest: InputFault | undefined;

  constructor(reader: Reader, keep: boolean) {
    this.#reader = reader;
    this.#keep = keep;
  }

  whole(description: Description): Value {
    try {
      const value = this.#items(description);
      this.#reader.endText();
      return value;
    } catch (error) {
      if (error instanceof ExpressionError)
        throw this.#reader.fault(`a bound cannot be worked out: ${error.message}`);
      if (!(error instanceof InputFault)) throw error;
      throw this.#furthest && this.#furthest.offset >= error.offset ? this.#furthest : error;
    }
  }

  #items(description: Description): Value {
    return description.map((item) => this.#item(item));
  }

  #item(item: Item): Part {
    if (item.kind === "line") return this.#line(item);
    if (item.kind === "grid") return this.#grid(item);
    if (item.kind === "graph") return readGraph(this.#reader, item, this.#scope);
    return item.kind === "repeat" ? this.#repeat(item) : this.#oneOf(item);
  }

  #line(item: LineItem): Part {
    const values = item.fields.map(({ name, type }): FieldValue => {
      if (type.kind !== "list") {
        const atom = readAtom(this.#reader, type, this.#scope, () => name);
        bind(this.#scope, name, atom);
        return atom;
      }
      const atoms: Atom[] = [];
      readList(this.#reader, type, this.#scope, name, (atom) => this.#keep && atoms.push(atom));
      return atoms;
    });
    this.#reader.endLine();
    return { kind: "line", item, values };
  }

  #grid(item: GridItem): Part {
    const reader = this.#reader;
    const height = Number(item.rows.evaluate(this.#scope));
    const rowType = { kind: "word", chars: item.cells + item.once, length: exactly(item.columns) } as const;
    const unseen = new Set(item.once);
    const rows: string[] = [];
    for (let index = 1; index <= height; index++) {
      const row = readWord(reader, rowType, this.#scope, () => `row ${formatNumber(index)} of ${item.name}`);
      for (const mark of item.once) {
        const first = row.indexOf(mark);
        if (first < 0) continue;
        const again = unseen.delete(mark) ? row.indexOf(mark, first + 1) : first;
        if (again < 0) continue;
        const offset = reader.tokenStart + Buffer.byteLength(row.slice(0, again));
        throw reader.fault(`${item.name} has a second ${quote(mark)}; allowed: exactly one`, offset);
      }
      if (this.#keep) rows.push(row);
      if (index < height) reader.endLine();
    }
    for (const mark of unseen)
      throw reader.fault(`${item.name} has no ${quote(mark)}; expected exactly one`, reader.offset);
    if (height > 0) reader.endLine();
    return { kind: "grid", item, rows };
  }

  /** Undefined, with the reader where it was, if the text does not fit. */
  #attempt(description: Description): Value | undefined {
    const mark = this.#reader.bookmark();
    try {
      return this.#items(description);
    } catch (error) {
      if (!(error instanceof InputFault)) throw error;
      if (!this.#furthest || error.offset > this.#furthest.offset) this.#furthest = error;
      this.#reader.rewind(mark);
      return undefined;
    }
  }

  #repeat(item: RepeatItem): Part {
    const reader = this.#reader;
    const scope = this.#scope;
    const [fewest, most] = [item.times.low, item.times.high].map((end) => Number(end.evaluate(scope)));
    const totals = item.sums.map(() => 0n);
    const rounds: Value[] = [];
    for (let count = 0; count < most; count++) {
      const start = reader.bookmark();
      if (count >= fewest && reader.atTextEnd()) break;
      const round = count < fewest ? this.#items(item.body) : this.#attempt(item.body);
      if (!round) break;
      item.sums.forEach((sum, index) => {
        if ((totals[index] += sum.of.evaluate(scope)) <= sum.most.evaluate(scope)) return;
        reader.rewind(start);
        throw reader.fault(
          `the sum of ${sum.of.text} reaches ${totals[index]}; allowed: at most ${sum.most.text}`,
          start.offset,
        );
      });
      if (this.#keep) rounds.push(round);
    }
    return { kind: "repeat", item, rounds };
  }

  #oneOf(item: OneOfItem): Part {
    const reader = this.#reader;
    const token = reader.peekToken();
    const likely = item.alternatives.filter((alternative) => mayStartWith(alternative, token));
    for (const alternative of likely) {
      const chosen = this.#attempt(alternative);
      if (chosen) return { kind: "oneOf", item, chosen };
    }
    if (likely.length > 0 && this.#furthest) throw this.#furthest;
    const starts = item.alternatives.flatMap(([first]) => {
      const type = first.kind === "line" ? first.fields[0].type : undefined;
      if (type?.kind === "choice") return type.words;
      return type?.kind === "number"
        ? [[...new Set([type.range.low.text, type.range.high.text])].join("..")]
        : [];
    });
    const expected = `a line that starts with ${starts.join(" or ")}`;
    throw token === ""
      ? reader.missing(expected)
      : reader.fault(`found ${quote(token)}; expected ${expected}`, reader.offset);
  }
}

/** Text to a value. Throws an `InputFault` where the text breaks the description. */
export function parseInput(description: Description, bytes: Buffer): Value {
  return new Parser(new Reader(bytes), true).whole(description);
}

/** As `parseInput`, but keeps no value. Returns the clean text if this one has stray spaces or blank lines. */
export function checkInput(description: Description, bytes: Buffer, observe?: Observer): Buffer | undefined {
  const reader = new Reader(bytes, observe);
  new Parser(reader, false).whole(description);
  return reader.tidied();
}
