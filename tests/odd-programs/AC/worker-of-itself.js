const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const { isMainThread, Worker, workerData } = require("worker_threads");
if (isMainThread) new Worker(__filename, { workerData: fs.readFileSync(0, "utf8"), resourceLimits: { stackSizeMb: 64 } });
else console.log(sumOf(workerData));
