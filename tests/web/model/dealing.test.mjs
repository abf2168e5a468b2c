// Entering a deal, and the names and house rules that go with it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, DEAL, openRecord, PLAYED, SAND, visit } from "./visitor.mjs";

const { games } = await ask("games");
const withoutSearch = (route, body, how) =>
  ["solve", "discard"].includes(route) ? Promise.reject(new Error("no search")) : ask(route, body, how);

test("tapped cards are still there after a look at another game", async () => {
  const user = await visit();
  await user.tap(games[0].pack.slice(0, 20).join(" "));
  await user.press("game 532");
  await user.press("game 3-2-5");
  assert.deepEqual(user.texts(".places small"), ["10 of 10", "10 of 10", "0 of 10"]);
  await user.press("Analyse");
  assert.match(user.text("[role=alert]"), /10, 10 and 0 cards/);
  await user.press("Deal the rest");
  assert.equal((await user.press("Analyse")).title, "Play");
});

test("names, a leader, a house rule and pasted text survive a reload, and are shown at the table", async () => {
  const user = await visit({ by: "paste" });
  await user.fill("Second", "Bala");
  await user.fill("First to lead", "1");
  await user.fill("Sevens high", true);
  await user.fill("The deal", DEAL);
  await user.reload();
  await user.press("Analyse");
  await user.press("call D");
  assert.equal(user.text(".title small"), "Bala leads first, sevens high");
  assert.equal(user.text(".plaque"), "Trump♦diamondstop: 7♥ 7♠");
  const { guaranteed } = await ask("solve", { deal: DEAL, trump: "D", leader: 1, options: "sevens-high" });
  assert.deepEqual(user.texts("tr.chosen b"), guaranteed.map(String));
});

test("a face-up card that is taken back leaves a gap for the right one", async () => {
  const user = await visit({ pick: "7-8", draft: "/KS QS/9D 8D/AS AH AD AC" });
  await user.tap("KS");
  await user.reload();
  await user.press("Analyse");
  assert.match(user.text("[role=alert]"), /Caller's pile 1 needs a card face up/);
  await user.tap("JS");
  await user.press("Analyse");
  assert.equal(user.board.state.hand.deal, (await ask("position", { deal: "JS(9D) QS(8D) / AS AH AD AC" })).deal);
});

test("the game that is highlighted is the one that a pasted deal is read as", async () => {
  const user = await visit({ by: "paste" }, { service: withoutSearch });
  assert.equal(user.text(".games [aria-pressed=true]"), "");
  await user.press("game 9-5-2");
  for (const seed of [1, 2]) {
    await user.fill("The deal", (await ask("deal", { game: "3-5-8", seed })).deal);
    await user.press("Analyse");
    assert.equal(user.text(".title b"), "9-5-2");
    await user.press("New deal");
    assert.equal(user.text(".games [aria-pressed=true] b"), "9-5-2");
  }
});

test("a question in JSON, or a deal with names, may be pasted", async () => {
  const user = await visit({ by: "paste" });
  await user.fill("The deal", JSON.stringify({ deal: SAND, trump: "C", discard: "9S 8C", played: "AC" }));
  await user.press("Analyse");
  assert.deepEqual([user.cards(".trick "), user.cards(".kitty ")], ["AC", "9S 8C"]);
  await user.press("New deal");
  await user.fill("The deal", "Asha: KS QH\nBala: AS QS\nChitra: AH KH");
  assert.equal((await user.press("Analyse")).text(".news"), "Asha names trump. Tap one:");
});

test("a house rule holds for the call, in a copied link too", async () => {
  const user = await visit();
  await user.fill("Sevens high", true);
  await user.press("What should I call?");
  await user.tap("AD KD 9D 7S 7H");
  const { choices } = await ask("trump", { cards: "AD KD 9D 7S 7H", options: "sevens-high", seed: 1 });
  assert.ok(choices[0].tricks > 6.5);
  for (const each of [user, await visit(user.link)]) {
    assert.match(each.text(".verdict"), /diamonds|defer/); // On so few deals the two are close.
    assert.equal(each.texts(".statistics td")[0], choices[0].tricks.toFixed(2));
  }
});

test("a house rule that cannot be is refused beside the list, and changes nothing", async () => {
  const user = await visit();
  await user.fill("Quotas", "4,4,4");
  assert.match(user.text(".settings [role=alert]"), /add up to 10/);
  assert.equal(user.valueOf("Quotas"), "5,3,2");
  await user.fill("Quotas", "4,4,2");
  assert.equal(user.text("summary small"), "Quotas: 4,4,2");
  assert.equal((await user.press("Use the usual rules")).text("summary small"), "");
});

test("a record's names and quotas stay with the record", async () => {
  const user = await openRecord(`players: A, B, C\ndeal: ${SAND}\ntrump: S\nB: caught H\npass`);
  assert.match(user.text(".seat.turn .plate"), /^Bwon 0, quota 10/);
  user.service = withoutSearch;
  for (const [game, needs] of [
    ["7-8", "Dealerwon 0, quota 7"],
    ["532", "Secondwon 0, quota 3"],
  ]) {
    for (const name of ["New deal", `game ${game}`, "Deal at random"]) await user.press(name);
    assert.equal(user.texts(".plate")[0], needs);
  }
});

test("names can be added to an open deal from any screen, and the play stays", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: "AH 9H" });
  await user.fill("Caller", "Asha");
  await user.press("Change the cards");
  await user.fill("Second", "Bala");
  await user.press("Analyse");
  await user.press("Deal");
  await user.fill("Dealer", "Chitra");
  await user.press("Paste");
  await user.fill("The deal", DEAL);
  await user.press("Analyse");
  assert.deepEqual([user.text(".trick figcaption"), user.cards(".trick ")], ["Asha | Bala | Chitra", "AH 9H"]);
});

test("changing a card or a rule keeps as much of the play as is still legal, and says so", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: PLAYED });
  await user.press("Change the cards");
  await user.tap("QS AS QS AS");
  await user.press("Analyse");
  assert.deepEqual([user.board.state.hand.lines[0].played.length, user.text(".notice")], [6, ""]);
  assert.match(user.cards(".seat[data-seat=0] "), /^AS 9S/);
  await user.fill("Sevens high", true);
  assert.equal(user.cards(".trick "), "AH 9H");
  assert.match(user.text(".notice"), /taken back/);
  assert.equal((await user.press("Undo")).cards(".trick "), "TH JH 8H");
});

test("a record of several hands asks which", async () => {
  const user = await openRecord(`deal: ${DEAL}\ntrump: C\nplayed: AH\ntricks: 5 3 2\ndeal: ${DEAL}\ntrump: D`);
  await user.fill("This record has several hands", "1");
  assert.match((await user.press("Review it")).text("h2"), /The hand in ♣clubs/);
});
