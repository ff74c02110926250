// npm run bench [speed|scale] [text in a row's name]. docs/performance.md has the method and the figures.
const [table = "speed", filter = ""] = process.argv.slice(2);
const rows =
  table === "scale" ? (await import("./bench/scale.ts")).SCALE : (await import("./bench/speed.ts")).SPEED;

for (const { name, must, goal, atLeast, measure } of rows.filter((row) => row.name.includes(filter))) {
  const { ratio, text } = await measure();
  const reaches = (bound: number): boolean => (atLeast ? ratio >= bound : ratio <= bound);
  const outcome = !reaches(must)
    ? `MISSES ${must}`
    : goal === undefined
      ? `within ${must}`
      : reaches(goal)
        ? `goal ${goal} met`
        : `within ${must}, goal ${goal} not met`;
  console.log(`${name}\n  ${text}: ${outcome}`);
  if (!reaches(must)) process.exitCode = 1;
}
