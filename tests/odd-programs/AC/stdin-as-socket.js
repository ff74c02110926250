const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
let text = "";
process.stdin.ref();
process.stdin.on("data", (chunk) => (text += chunk)).on("end", () => console.log(sumOf(text)));
