const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const buffer = Buffer.alloc(1 << 20);
console.log(sumOf(buffer.toString("utf8", 0, fs.readSync(0, buffer))));
