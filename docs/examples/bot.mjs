// A bot that takes the first legal action.
//   teendo match --duplicate --bots "cmd:node bot.mjs,random"
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { view } = JSON.parse(line);
  console.log(JSON.stringify({ action: view.legal[0] }));
}
