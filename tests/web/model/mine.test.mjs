// "My cards only".

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, paste, visit, without } from "./visitor.mjs";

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
  await user.tap("AS");
  assert.deepEqual([user.hand.steps, user.text(".asking small")], [[], " To change one, tap it first."]);
  assert.equal((await user.press("Take back")).cards("[aria-pressed=true]"), "AC KC TC 9C");
  await user.tap("AS");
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
    const service = without("advise", "lessons");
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
      [user.hand.steps.filter((step) => step.length === 2).join(" "), user.all(".chart").length],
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
  await user.press("step xH");
  await user.tap("TH");
  assert.deepEqual([user.cards(".trick "), user.cards(".winner")], ["AH xH TH", "AH"]);
  assert.match(user.text(".verdict"), /^Best: /);
});

const START = "hand AC KC TC 9C AH.trump C.hand QS 9S KH TH TD";
const HAND = "AH 9H 7H KH JH 8H AC 8C TS KC JC 8D TD QC 9D AS JD 9S KS QD QS JS KD 9C TH 7S QH AD TC 8S";
const stepsOf = (played) => `${START}.${played.replaceAll(" ", ".")}`;

test("an evening moves on: the seats go round, with the debts and the score", async () => {
  const user = await visit({ view: "mine", players: "Asha", steps: stepsOf(HAND) }, { service: without("advise") });
  assert.deepEqual(user.texts(".sheet td"), ["6 +1", "3 =", "1 −1", "6", "3", "1"]);
  const first = user.address;
  await user.press("Next hand");
  assert.deepEqual([user.text(".sheet thead"), user.hand.seat], ["HandPlayer 2Player 3Asha", 2]);
  assert.deepEqual(user.texts(".sheet td"), ["3 =", "1 −1", "6 +1", "3", "1", "6"]);
  await user.tap("AS KS JS 8S 7S JH 9H QC JC 8C");
  await user.press("step trump H");
  assert.equal(user.text(".asking"), "Tap the card that you drew from Player 3.");
  for (const [name, tricks] of Object.entries({ "Player 2": 6, "Player 3": 1, Asha: 3 }))
    await user.fill(`${name} took`, tricks);
  assert.deepEqual(user.texts(".sheet b"), ["9", "2", "9"]);
  assert.deepEqual((await visit(user.link)).texts(".sheet b"), ["9", "2", "9"]);

  const second = user.hand.id;
  await user.goTo(...first);
  assert.deepEqual([(await user.press("Next hand")).hand.id, user.hands.length], [second, 2]);
});

test("an earlier card is corrected, and the later ones stay", async () => {
  const user = await visit({ view: "mine", steps: stepsOf("AH 9H 7H KH JH 8H AC") }, { service: without("advise") });
  await user.press("move 7H");
  await user.reload();
  await user.tap("QH");
  assert.equal(user.cards(".trick "), "AC");
  assert.equal(user.hand.steps.slice(3).join(" "), "AH 9H QH KH JH 8H AC");

  await user.press("move 9H");
  await user.tap("JH"); // The two were swapped, so the other is asked for too.
  assert.match(user.text(".controls .note"), /You had J♥ here/);
  await user.tap("9H");
  await user.press("fix 2");
  await user.tap("TD JD");
  await user.press("move KH", "Leave it as it was");
  assert.deepEqual(user.hand.steps.slice(2).join(" "), "hand QS 9S KH TH JD AH JH QH KH 9H 8H AC");
});

test("a hand with small and forgotten cards is reviewed, saved and opened again", async () => {
  const played = HAND.replace("9H 7H", "xH xH").replace("JS KD", "JS ?D");
  const user = await visit({ view: "mine", steps: stepsOf(played) });
  await user.press("Review this hand");
  const { mistakes } = await ask("review", { steps: user.hand.steps });
  assert.ok(mistakes.length > 0);
  assert.deepEqual(
    user.texts(".mistakes .why"),
    mistakes.map(({ why }) => why),
  );
  await user.press(`retry ${mistakes[0].action}`);
  assert.match(user.text(".tricks"), /A♥x♥x♥/);
  await user.press("Back", "Save as a record");
  assert.deepEqual((await paste(user.saved)).hand.steps, user.hand.steps);
});

test("of a forgotten card that may have won, the player is asked who did", async () => {
  const user = await visit({ view: "mine", steps: stepsOf("TH ?H JH") }, { service: without("advise") });
  assert.deepEqual(user.texts(".choices button"), ["Second", "Dealer"]);
  assert.equal((await user.press("Second")).text(".asking"), "Tap the card that Second led.");
});

test("the review knows the pull, the return and the first five cards", async () => {
  const asked = [];
  const service = (route, body, how) => (route === "lessons" && asked.push(body), ask(route, body, how));
  const steps = `${START}.pull 9H.return AC.AH`;
  const user = await visit({ view: "review", up: "1 -1 0", steps }, { service });
  assert.deepEqual([asked[0].steps.join("."), asked[0].up], [steps, [1, -1, 0]]);
  assert.match(user.text(".mistakes"), /handing back A♣ lost/);
});

test("a defender is told which card to hand back", async () => {
  const user = await visit({ view: "mine", pick: "3-5-8", up: "-1 0 1", steps: `hand ${SIXTEEN}` });
  await user.tap("2H");
  assert.equal(user.text(".felt .story"), "Hand back K♥ to Dealer.");
});

test("a clash is told in the players' names, and makes up no card", async () => {
  const steps = "hand AS KS QS JS TS.trump S.hand AH KH QH AD AC.AS.xH.xH";
  const user = await visit({ view: "mine", players: "Asha", steps });
  assert.match(user.text("[role=alert]"), /Asha has no spades but .*; Second did not follow spades in trick 1/);
  assert.doesNotMatch(user.text("[role=alert]"), /seat|♥/);
});
