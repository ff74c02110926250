const sumOf = (text) => String(text).trim().split(/\s+/).slice(1).reduce((total, word) => total + Number(word), 0);
let text = "";
process.stdin.on("data", (chunk) => (text += chunk));
(async () => {
  for (let turn = 0; turn < 20; turn++) await new Promise(process.nextTick);
  console.log(sumOf(text));
})();
