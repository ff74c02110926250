const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
require("./count.js");
delete require.cache[require.resolve("./count.js")];
console.log(sum + require("./count.js") - 2);
