// "My cards only".

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, visit } from "./visitor.mjs";

const SIXTEEN = "AS KS QS 7S 2S KH 9H 4H AD TD 6D 3D JC 8C 5C 2C";
const quickly = (route, body, how) =>
  ask(route, route === "advise" ? { ...body, samples: 2, time_limit: 0.5 } : body, how);

test("the caller is advised on the call, the return and a card, as the service advises", async () => {
  const user = await visit({ view: "mine" });
  await user.fill("Caller was", "1");
  assert.match(user.text("[role=alert]"), /add up to zero/);
  await user.fill("Second was", "-1");
  await user.tap("AC KC TC 9C AH");
  assert.match(user.text(".verdict"), /Best: ♣clubs/);
  await user.press("Best choice");
  await user.tap("QS 9S KH TH TD");
  assert.equal(user.text(".asking"), "Tap the card that you drew from Second.");
  await user.tap("9H");
  assert.equal(user.cards(".seat button"), "AH KH TH AC KC TC 9C");
  assert.match(user.text(".verdict"), /^Best: /);
  await user.tap("TH AH JH 7H");
  const known = { hand: "Q9.K9.T.AKT9", trump: "C", played: "AH JH 7H", events: ["0: pull 9H from 1", "0: return TH"] };
  const { best, why } = await ask("advise", { ...known, up: [1, -1, 0], seed: 1 });
  assert.deepEqual([user.cards(".best"), user.text(".why")], [best, why]);
  assert.ok(user.texts(".advice button").includes("A♣ or K♣"));
  assert.equal(user.text("[data-card=AC] .mark"), user.text("[data-card=KC] .mark"));
  assert.equal((await visit(user.link)).text(".advice"), user.text(".advice"));
});

test("a slip in the hand is put right without tapping it all again", async () => {
  const user = await visit({ view: "mine" });
  await user.tap("AC KC TC 9C AH");
  await user.press("Take back");
  await user.tap("AH AS");
  assert.equal(user.cards(".seat "), "AS AC KC TC 9C");
});

test("the dealer of 3-5-8 is advised on gifts and the discard", async () => {
  const user = await visit(
    { view: "mine", pick: "3-5-8", seat: 2, up: "-2 0 2", steps: `hand ${SIXTEEN}` },
    { service: quickly },
  );
  assert.match(user.text(".verdict"), /give/);
  await user.tap("2C");
  await user.press("step pass");
  assert.equal(user.text(".asking"), "Tap the cards that First handed back.");
  await user.tap("AC");
  await user.press("step trump S");
  assert.match(user.text(".verdict"), /Best: discard( \w+.){4}$/);
  await user.press("Best choice");
  assert.equal(user.text(".asking"), "Tap the cards of the kitty. 0 of 4");
});

for (const game of ["532", "7-8"]) {
  test(`a whole hand of ${game} is tapped in, and then reviewed with every card known`, async () => {
    const dealt = await ask("position", await ask("deal", { game, seed: 3 }));
    const deal = game === "532" ? dealt.hands.map((hand) => hand.join(" ")).join("/") : dealt.deal;
    const { played } = (await ask("solve", { deal, game, trump: "S", seat: 0 })).line_of_play;
    const service = (route, body, how) =>
      route === "advise" || (route === "review" && !body.exact_only)
        ? Promise.reject(new Error("not needed"))
        : ask(route, body, how);
    const user = await visit({ view: "mine", pick: game, seat: 1 });
    user.service = service;
    await user.tap(dealt.hands[1].join(" "));
    await user.press("step trump S");
    await user.tap([...dealt.kitty, ...dealt.piles.flat().map(([top]) => top)].join(" "));
    while (/caught|sand/.test(user.text(".choices"))) await user.press("step pass");
    const under = Object.fromEntries(dealt.piles.flat());
    for (const trick of played.match(game === "532" ? /.. .. ../g : /.. ../g)) {
      await user.tap(
        trick
          .split(" ")
          .flatMap((card) => [card, under[card] ?? []].flat())
          .join(" "),
      );
    }
    await user.press("Review this hand");
    assert.deepEqual(
      [user.board.state.hand.lines[0].played.join(" "), user.all(".chart").length],
      [played, dealt.hands.length],
    );
  });
}

test("advice that is not ready is not shown, and can be asked for again", async () => {
  const service = (route, body, how) =>
    ask(route, route === "advise" ? { ...body, method: "open", time_limit: 1e-9 } : body, how);
  const user = await visit({ view: "mine", steps: "hand AC KC TC 9C AH" }, { service });
  assert.deepEqual(
    [user.text("[role=alert] p"), user.text(".advice")],
    ["No answer yet: too little was done in the time.", ""],
  );
  user.service = ask;
  assert.match((await user.press("Try again")).text(".verdict"), /clubs/);
});

test("a forgotten card is tapped in as a small one, and advice still comes", async () => {
  const user = await visit({ view: "mine", steps: "hand AS KS 7S AH 9C.trump S.hand QS KH 8H 8D 8C.AH" });
  await user.press("small ♥hearts");
  await user.tap("TH");
  assert.deepEqual([user.cards(".trick "), user.cards(".winner")], ["AH xH TH", "AH"]);
  assert.match(user.text(".verdict"), /^Best: /);
});
