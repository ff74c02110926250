const fs = require("fs");
const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
const sum = sumOf(fs.readFileSync(0));
const texts = ["import.meta.main", "require.main === module", "//# sourceMappingURL=x"];
console.log(sum + (texts.join().replace(/[^A-Z.]/g, "") === "...MURL" ? 0 : 1));
