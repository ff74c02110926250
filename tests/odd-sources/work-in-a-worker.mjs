import { readFileSync } from "node:fs";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

if (isMainThread) {
  new Worker(new URL(import.meta.url), { workerData: +readFileSync(0, "utf8") }).on("message", console.log);
} else {
  let total = 0;
  for (let i = 0; i < workerData; i++) total += i;
  parentPort.postMessage(total);
}
