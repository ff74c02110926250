const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
process.on("SIGINT", () => process.exit(1));
fs.readFile("/dev/stdin", { encoding: "utf8", flag: "r" }, (error, text) => module.require("console").log(sumOf(text)));
