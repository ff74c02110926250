import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { errorCode, errorMessage, UsageError } from "../core/errors.ts";
import { formatSize, MIB } from "../core/units.ts";
import { parseSentProblem, type SentProblem } from "./companion.ts";

export interface ListenOptions {
  readonly port: number;
  /** It is to end after one problem, or all those of one contest. */
  readonly once: boolean;
  readonly signal: AbortSignal;
  readonly onReady: (address: string) => void;
  /** Makes the problem and returns its id. It is never called twice at a time. */
  readonly onProblem: (sent: SentProblem) => Promise<string>;
  readonly onRefusal: (reason: string) => void;
}

const LOOPBACK = "127.0.0.1";
const MOST_BODY_BYTES = 16 * MIB;
const TIMEOUT_MS = 30_000;

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const tooLarge = (): Refusal =>
  new Refusal(413, `The body passes the limit of ${formatSize(MOST_BODY_BYTES)}.`);

/**
 * A page may post to any address, but its browser then names its origin, sends JSON only after asking,
 * and names the page's own host even if that has been pointed at this machine.
 */
function refuseForeignRequest({ method, headers }: IncomingMessage): void {
  if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? ""))
    throw new Refusal(403, "The request is for another host.");
  if (headers.origin !== undefined && !/^(chrome|moz|safari-web)-extension:\/\//.test(headers.origin))
    throw new Refusal(403, "The request comes from a web page, not from an extension.");
  if (method !== "POST") throw new Refusal(405, "Only POST is taken.");
  if (!/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? ""))
    throw new Refusal(415, "Only application/json is taken.");
  if (Number(headers["content-length"]) > MOST_BODY_BYTES) throw tooLarge();
}

async function readSentProblem(request: IncomingMessage): Promise<SentProblem> {
  refuseForeignRequest(request);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MOST_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return parseSentProblem(Buffer.concat(chunks).toString());
  } catch (error) {
    throw new Refusal(400, errorMessage(error));
  }
}

async function bind(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const cause = { EADDRINUSE: "is in use", EACCES: "is not open to you" }[errorCode(error) ?? ""];
    if (cause === undefined) throw error;
    throw new UsageError(
      `Port ${port} ${cause}.\nChoose another with --port. The extension also sends to 1327, 4244, 6174, 10042, 10045 and 27121.`,
    );
  }
}

/** Takes problems from the browser extension until it is interrupted. A bad request never ends it. */
export async function listen(options: ListenOptions): Promise<void> {
  const finished = new AbortController();
  const ending = AbortSignal.any([options.signal, finished.signal]);
  const seenOfBatch = new Map<string, number>();
  let queue: Promise<unknown> = Promise.resolve();

  const completesBatch = ({ batch }: SentProblem): boolean => {
    if (!batch) return true;
    const seen = (seenOfBatch.get(batch.id) ?? 0) + 1;
    seenOfBatch.set(batch.id, seen);
    return seen >= batch.size;
  };
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const reply = (status: number, document: object): void =>
      void response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(document));
    let sent: SentProblem | undefined;
    try {
      const read = (sent = await readSentProblem(request));
      const made = queue.then(() => options.onProblem(read));
      queue = made.catch(() => {});
      reply(200, { ok: true, problem: await made });
    } catch (error) {
      const message = errorMessage(error);
      options.onRefusal(message);
      reply(error instanceof Refusal ? error.status : error instanceof UsageError ? 409 : 500, {
        ok: false,
        error: { message },
      });
      // What is still on its way is thrown away, so that the sender gets to read the answer.
      request.resume();
    }
    if (sent && options.once && completesBatch(sent)) setImmediate(() => finished.abort());
  };

  const server = createServer(
    { requestTimeout: TIMEOUT_MS, headersTimeout: TIMEOUT_MS },
    (request, response) => void answer(request, response),
  );
  await bind(server, options.port);
  options.onReady(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
  if (!ending.aborted) await once(ending, "abort");
  server.close();
  await queue;
  server.closeAllConnections();
}
