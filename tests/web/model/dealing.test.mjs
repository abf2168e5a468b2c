// Entering a deal, and the names and house rules that go with it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, DEAL, paste, PLAYED, RECORD, SAND, visit, without } from "./visitor.mjs";

const { games } = await ask("games");
const withoutSearch = without("solve", "discard");

test("tapped cards are still there after a look at another game", async () => {
  const user = await visit({ view: "deal" });
  await user.tap(games[0].pack.slice(0, 20).join(" "));
  await user.press("game 532");
  await user.press("game 3-2-5");
  assert.deepEqual(user.texts(".places small"), ["10 of 10", "10 of 10", "0 of 10"]);
  await user.press("Lay it out");
  assert.match(user.text("[role=alert]"), /10, 10 and 0 cards/);
  await user.press("Fill the rest at random");
  assert.equal((await user.press("Lay it out")).title, "Table");
});

test("names, a leader, a house rule and pasted text survive a reload, and are shown at the table", async () => {
  const user = await visit({ by: "paste" });
  await user.fill("Second", "Bala");
  await user.fill("First to lead", "1");
  await user.fill("Sevens high", true);
  await user.fill("The hand", DEAL);
  await user.reload();
  await user.press("Lay it out");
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
  await user.press("Lay it out");
  assert.match(user.text("[role=alert]"), /Caller's pile 1 needs a card face up/);
  await user.tap("JS");
  await user.press("Lay it out");
  assert.equal(user.hand.deal, (await ask("position", { deal: "JS(9D) QS(8D) / AS AH AD AC" })).deal);
});

test("the game that is highlighted is the one that a pasted deal is read as", async () => {
  const user = await visit({ by: "paste" }, { service: withoutSearch });
  assert.equal(user.text(".games [aria-pressed=true]"), "");
  await user.press("game 9-5-2");
  for (const seed of [1, 2]) {
    await user.fill("The hand", (await ask("deal", { game: "3-5-8", seed })).deal);
    await user.press("Lay it out");
    assert.equal(user.text(".title b"), "9-5-2");
    await user.press("New deal");
    assert.equal(user.text(".games [aria-pressed=true] b"), "9-5-2");
  }
});

test("a question in JSON, or a deal with names, may be pasted", async () => {
  const user = await visit({ by: "paste" });
  await user.fill("The hand", JSON.stringify({ deal: SAND, trump: "C", discard: "9S 8C", played: "AC" }));
  await user.press("Lay it out", "Table");
  assert.deepEqual([user.cards(".trick "), user.cards(".kitty ")], ["AC", "9S 8C"]);
  await user.press("New deal");
  await user.fill("The hand", "Asha: KS QH\nBala: AS QS\nChitra: AH KH");
  assert.equal((await user.press("Lay it out")).text(".news"), "Asha calls. Tap one:");
});

test("a house rule holds for the call, in a copied link too", async () => {
  const user = await visit({ view: "deal" });
  await user.fill("Sevens high", true);
  await user.press("My cards", "What should I call?");
  await user.tap("AD KD 9D 7S 7H");
  const { choices } = await ask("trump", { cards: "AD KD 9D 7S 7H", options: "sevens-high", seed: 1 });
  assert.ok(choices[0].tricks > 6.5);
  for (const each of [user, await visit(user.link)]) {
    assert.match(each.text(".verdict"), /diamonds|defer/); // On so few deals the two are close.
    assert.equal(each.texts(".statistics td")[0], choices[0].tricks.toFixed(2));
  }
});

test("a house rule that cannot be is refused beside the list, and changes nothing", async () => {
  const user = await visit({ view: "deal" });
  await user.fill("Quotas", "4,4,4");
  assert.match(user.text(".settings [role=alert]"), /add up to 10/);
  assert.equal(user.valueOf("Quotas"), "5,3,2");
  await user.fill("Quotas", "4,4,2");
  assert.equal(user.text("summary small"), "Quotas: 4,4,2");
  assert.equal((await user.press("Use the usual rules")).text("summary small"), "");
});

test("a record's names and quotas stay with the record", async () => {
  const user = await paste(`players: A, B, C\ndeal: ${SAND}\ntrump: S\nB: caught H\npass`);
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

test("names can be added to an open deal, and those for the next deal leave it alone", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: "AH 9H" });
  await user.fill("Caller", "Asha");
  await user.press("Change the cards");
  await user.fill("Second", "Bala");
  await user.press("Lay it out", "Deal");
  await user.fill("Dealer", "Chitra");
  await user.press("Table");
  assert.deepEqual([user.text(".trick figcaption"), user.cards(".trick ")], ["Asha | Bala | Dealer", "AH 9H"]);
});

test("a leader is for one deal, and the Deal screen's link has it and the rules", async () => {
  const user = await visit({ view: "deal" }, { service: withoutSearch });
  await user.fill("First to lead", "2");
  await user.fill("Sevens high", true);
  assert.equal((await visit(user.link)).text("summary small"), "Dealer leads, sevens high");
  assert.equal((await user.press("Deal at random")).hand.leader, 2);
  assert.equal((await user.press("New deal")).text("summary small"), "Sevens high");
});

test("quotas that are typed count, though the next tap comes before the service has seen them", async () => {
  const user = await visit({ view: "deal" }, { service: withoutSearch });
  user.fill("Quotas", "4,4,2");
  await user.press("Deal at random");
  assert.deepEqual(user.texts(".plate .won"), ["won 0, quota 4", "won 0, quota 2", "won 0, quota 4"]);
});

test("corrected cards stay when the leader or a rule changes", async () => {
  const user = await visit({ deal: DEAL, view: "edit" });
  await user.tap("QS AS QS AS");
  await user.fill("First to lead", "1");
  await user.fill("Sevens high", true);
  assert.match((await user.press("Lay it out")).cards(".seat[data-seat=0] "), /^AS 9S/);
});

test("the house rules are in a player's words", async () => {
  const user = await visit({ view: "deal" });
  assert.doesNotMatch(user.text(".house-rules"), /seat|H or S|_/);
  assert.match(user.text(".house-rules"), /heartsspades.*The second, not the caller, deals/);
});

test("pasted text says all that it says to the commands", async () => {
  const how = { service: without("discard", "review") };
  const [first, second, third] = DEAL.split(" ");
  const chat = await paste(`Asha: ${first}\nBala: ${second}\nChitra: ${third}\ntrump - clubs\nBala leads`, how);
  assert.deepEqual([chat.text(".plaque"), chat.text(".news")], ["Trump♣clubs", "Trick 1: Bala leads"]);

  const user = await visit({ by: "paste" }, how);
  await user.press("game 3-2-5");
  await user.fill("The hand", "game: 532\nKS QH / AS QS / AH KH");
  assert.equal((await user.press("Lay it out")).text(".title b"), "532");

  const small = await paste("Q.Txx.KQJxx.J AJx.AKQ.T.AKx KTxx.Jx.A.QTx\ntrump: spades", how);
  for (const each of [small, await visit(small.link)]) assert.deepEqual(each.texts(".ranges td"), ["0", "6", "2 to 3"]);
  assert.match((await paste(`9-5-2 on Sunday\n${DEAL}`, how)).text(".notice"), /says 9-5-2, but this is read as 3-2-5/);
});

test("typed names seat the hands that bear them", async () => {
  const user = await visit({ by: "paste", players: "Bala" });
  await user.fill("Second", "Chitra");
  await user.fill("Dealer", "Asha");
  await user.fill("The hand", "Asha: KS QH\nBala: AS QS\nChitra: AH KH");
  await user.press("Lay it out");
  assert.deepEqual([user.text(".seat[data-seat=0] h2"), user.cards(".seat[data-seat=0] ")], ["Bala", "AS QS"]);
});

test("a file is opened, and leaves the pasted text in My hands", async () => {
  const user = await visit({ by: "paste" });
  await user.fill("The hand", "half a thought");
  assert.equal((await user.load("Or a file", RECORD)).title, "Review");
  assert.deepEqual(user.hands.map(({ text }) => text).filter(Boolean), ["half a thought"]);
});

test("changing a card or a rule keeps as much of the play as is still legal, and says so", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: PLAYED });
  await user.press("Change the cards");
  await user.tap("QS AS QS AS");
  await user.press("Lay it out");
  assert.deepEqual([user.hand.lines[0].played.length, user.text(".notice")], [6, ""]);
  assert.match(user.cards(".seat[data-seat=0] "), /^AS 9S/);
  await user.fill("Sevens high", true);
  assert.equal(user.cards(".trick "), "AH 9H");
  assert.match(user.text(".notice"), /still in My hands/);
  assert.deepEqual(user.hands.map(({ lines }) => lines[0].played.length).sort(), [2, 6]);
  assert.equal((await user.press("Undo")).cards(".trick "), "TH JH 8H");
});

test("a record of several hands asks which", async () => {
  const user = await paste(`deal: ${DEAL}\ntrump: C\nplayed: AH\ntricks: 5 3 2\ndeal: ${DEAL}\ntrump: D`);
  await user.fill("This record has several hands", "1");
  assert.match((await user.press("Lay it out")).text("h2"), /The hand in ♣clubs/);
  assert.match((await user.press("Deal")).valueOf("The hand"), /trump: D/);
});
