let text: string = "";
for await (const chunk of process.stdin) text += chunk;
export default text;
