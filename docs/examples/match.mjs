// A whole match through one pipe. This program knows no rule of any game.
//   node match.mjs [GAME] [SEED]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const teendo = spawn("teendo", ["batch", "-"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: teendo.stdout })[Symbol.asyncIterator]();

async function ask(question) {
  teendo.stdin.write(JSON.stringify(question) + "\n");
  const answer = JSON.parse((await answers.next()).value);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// An app would show `view` to its user here, and let them pick from `view.legal`.
async function choose(player, view) {
  if (view.legal.length === 1) return view.legal[0];
  return (await ask({ ask: "bot", bot: player === 0 ? "quick" : "beginner", view, seed: 1 })).action;
}

const [game = "3-2-5", seed = 7] = process.argv.slice(2);
let state = await ask({ ask: "referee", game, seed: Number(seed) });
while (state.phase !== "over") {
  state = await ask({ ask: "referee", record: state.record, action: await choose(state.player, state.view) });
}
const { players, winners, hands, score } = state.standing;
console.log(`${winners.map((player) => players[player]).join(" and ")} won in ${hands.length} hands: ${score.join(" ")}`);
teendo.stdin.end();
