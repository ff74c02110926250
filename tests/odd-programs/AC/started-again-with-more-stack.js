const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
if (process.argv[2]) console.log(sumOf(fs.readFileSync(0)));
else require("child_process").execFileSync(process.execPath, ["--stack-size=4000", __filename, "again"], { stdio: "inherit" });
