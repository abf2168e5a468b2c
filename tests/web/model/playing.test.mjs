// The table: trumps, discards, the main line and its variations, records and reviews.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, DEAL, paste, PLAYED, RECORD, SAND, visit } from "./visitor.mjs";

const mainLine = (user) => user.hand.lines[0].played.join(" ");

test("a better card tried from the review is a variation, one tap from the hand as played", async () => {
  const user = await paste();
  await user.press("try 8H");
  assert.equal(user.cards(".better"), "QH");
  await user.tap("QH AD");
  assert.deepEqual(user.texts(".lines button"), ["The hand as played", "1. Trick 2: Q♥ A♦"]);
  assert.deepEqual((await visit(user.link)).hand.lines, user.hand.lines);
  await user.press("Review");
  assert.match(user.text(".mistakes"), /Chitra's 8♥ lost/);
  assert.doesNotMatch((await user.press("The variation")).text(".mistakes"), /8♥/);
  for (const name of ["Table", "Back to the hand as played", "Next card"]) await user.press(name);
  assert.deepEqual([mainLine(user), user.cards(".trick ")], [PLAYED, "TH JH 8H"]);
});

test("a variation can be rejoined, made the main line and deleted", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: PLAYED });
  assert.ok((await user.press("move JH")).isAtTop);
  await user.tap("QH");
  await user.press("Previous card");
  await user.tap("8H");
  assert.deepEqual([user.hand.line, user.texts(".lines button").length], [0, 2]);
  await user.press("line 1");
  await user.press("Make it the main line");
  assert.equal(mainLine(user), "AH 9H 7H TH JH QH");
  await user.press("1. Trick 2: 8♥");
  await user.press("Delete it");
  assert.deepEqual([user.text(".lines"), user.cards(".trick ")], ["", "TH JH"]);
});

test("the chosen trump's row does nothing in mid-hand, and another's starts a variation", async () => {
  const user = await visit({ deal: SAND, trump: "clubs", discard: "9S 8C", played: "AC 7C" });
  const { state } = user.board;
  assert.equal((await user.click("[data-trump=C]")).board.state, state);
  await user.click("[data-trump=H]");
  await user.press("Best card");
  assert.match(user.texts(".lines button")[1], /^1. In ♥hearts: /);
  await user.press("Back to the hand as played");
  assert.deepEqual([mainLine(user), user.cards(".kitty ")], ["AC 7C", "9S 8C"]);
});

test("a card that is undone is not reviewed", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: "AH 9H 7H TH JH" });
  await user.tap("8H");
  await user.press("Undo");
  assert.match((await user.press("Review")).text(".hint"), /Nobody gave up a sure trick/);
});

test("a tap on a card that has just left the screen plays nothing", async () => {
  const user = await visit({ deal: DEAL, trump: "C" });
  for (const card of [user.button("AH"), user.button("KH")]) card.attributes.onclick();
  assert.equal(mainLine(await user.settled()), "AH");
});

test("the trump table follows a changed discard, which never has a card too many", async () => {
  const user = await visit({ deal: SAND, trump: "C" });
  const [best, { discard }] = [user.texts("tr.chosen b"), await ask("discard", { deal: SAND, trump: "C" })];
  await user.press("Change the discard");
  await user.tap(`${discard} AC KC QC`);
  assert.equal(user.text(".chooser h2"), "Caller discards: 2 of 2 chosen");
  await user.press("Discard these");
  const { guaranteed } = await ask("solve", { deal: SAND, trump: "C", discard: "AC KC" });
  assert.deepEqual(user.texts("tr.chosen b"), guaranteed.map(String));
  assert.notDeepEqual(guaranteed.map(String), best);
});

test("before a card played with no discard, the hands are as written", async () => {
  const user = await visit("#deal=J97.KQJ8.KJ8.+Q.AT7.QT7.987+AKT8.9.A9.AKT+...QJ&trump=H&played=JS");
  await user.press("Previous card");
  assert.equal(user.cards(".seat.turn button"), "JS 9S 7S KH QH JH 8H KD JD 8D");
  assert.equal(user.texts(".seat .card .mark").length, 10);
  await user.tap("KH");
  assert.match(user.text(".kitty"), /^Out of play/);
});

test("the verdict leads, and the one star is on the call that it names", async () => {
  const user = await visit({ deal: DEAL, players: "Asha" });
  assert.match(user.text(".headline"), /^Call clubs. Asha is sure of the quota of 5/);
  assert.deepEqual(
    user.texts("button").filter((text) => text.includes("★")),
    ["♣clubs★", "♣clubs★"],
  );
});

test("an own discard sets the verdict, and is there again after a look at another trump", async () => {
  const user = await visit({ deal: SAND, trump: "C" });
  await user.press("Change the discard");
  await user.tap(`${user.cards("[aria-pressed=true]")} AC KC`);
  await user.press("Discard these");
  await user.click("[data-trump=H]");
  await user.click("[data-trump=C]");
  const { guaranteed } = await ask("solve", { deal: SAND, trump: "C", discard: "AC KC" });
  assert.deepEqual([user.cards(".kitty "), user.text("tr.chosen .star"), guaranteed[0]], ["AC KC", "", 6]);
  assert.equal(user.text(".headline b"), "With clubs, Caller is sure of the quota of 5, and 1 more.");
});

test("after a full caught the table speaks of its player, and recommends no call", async () => {
  const user = await paste(`players: A, B, C\ndeal: ${SAND}\ntrump: S\nB: caught H\npass`);
  assert.match(user.text(".headline"), /^B has a quota of 10/);
  assert.deepEqual([user.text(".trumps .star"), user.texts(".trumps thead small")], ["", ["quota 10"]]);
});

test("the best discard is saved, and a trump that the review prefers shows the review's figure", async () => {
  const user = await visit({ deal: SAND, trump: "S" });
  await user.press("Save as a record");
  const again = await paste(user.saved);
  assert.deepEqual([again.cards(".kitty "), again.text("tr.chosen")], [user.cards(".kitty "), user.text("tr.chosen")]);

  for (const start of ["discard: AH KH", "settled"]) {
    const record = await paste(`deal: ${SAND}\ntrump: S\n${start}\nplayed: AC`);
    const { call } = await ask("review", { record: record.hand.record, exact_only: true });
    assert.equal((await record.press("Try that trump")).texts("tr.chosen b")[0], String(call.guarantee + call.cost));
  }
});

test("what is on the table is saved: cards played on from a record, another lead, or a variation", async () => {
  const user = await paste(`${RECORD}\ntricks: 5 3 2`);
  await user.press("Table", "Last card");
  await user.tap("AS");
  assert.match((await user.press("Save as a record")).saved, /TH JH 8H\s+AS\ntricks: Asha 5, Bala 3, Chitra 2/);
  await user.press("Previous card");
  await user.tap("KS");
  assert.match((await user.press("Save this variation")).saved, /TH JH 8H\s+KS/);

  const other = await visit({ deal: DEAL, trump: "C", played: "AH" });
  await other.press("Previous card");
  await other.tap("KH");
  assert.match((await other.press("Save as a record")).saved, /played: KH/);
});

test("a hand is saved as a record, and opens again as it was played", async () => {
  const user = await visit({ deal: SAND, trump: "C", discard: "9S 8C", played: "AC 7C 7H" });
  await user.fill("Caller", "Asha");
  await user.press("Save as a record");
  assert.match(user.saved, /^Asha: discard 9S 8C$/m);
  const again = await paste(user.saved);
  await again.press("Table");
  await again.press("Last card");
  assert.equal(again.cards(".seat "), user.cards(".seat "));
  assert.equal((await again.press("Save as a record")).saved, user.saved);
});

test("an ending cannot be a record, and says how to keep it", async () => {
  const user = await visit({ deal: "KS QH / AS QS / AH KH", trump: "C" });
  assert.match((await user.press("Save as a record")).text("[role=alert]"), /by its link/);
});

test("a record's pulls count in its review, and stay in its link and when it is saved", async () => {
  const asked = [];
  const pulls = "up: +1 -1 0\nplayers: A, B, C";
  const { link } = await paste(`${pulls}\ndeal: ${DEAL}\ntrump: C\nA: pull 9H\nA: return TH\nplayed: AH`);
  const user = await visit(link, {
    service: (route, body, how) => (route === "lessons" && asked.push(body), ask(route, body, how)),
  });
  assert.match(asked.at(-1).record, /A: pull 9H from B/);
  await user.fill("Second", "Bala");
  assert.match((await user.press("Save as a record")).saved, /A: pull 9H from Bala/);
});

test("the review sets the trump and the discard against the others, and each can be tried again", async () => {
  const user = await visit({ view: "review", deal: SAND, trump: "S", discard: "AH KH", played: "AC" });
  assert.match(user.text(".mistakes"), /Caller's trump, ♠spades, made sure of \d\. With all cards in view, ♣clubs/);
  assert.match(user.text(".mistakes"), /Caller's discard, A♥ K♥, made sure of/);
  await user.press("Try that trump");
  assert.deepEqual([user.text(".plaque"), mainLine(user)], ["Trump♣clubs", "AC"]);
});

test("a return after a pull that was a mistake is listed with its reason, though it has no card to try", async () => {
  const record = `up: +1 -1 0\nplayers: A, B, C\ndeal: ${DEAL}\ntrump: C\nA: pull 9H\nA: return AC\nplayed: AH`;
  const { mistakes } = await ask("review", { record, cards_only: true });
  const [first] = (await paste(record)).texts(".mistakes li");
  assert.equal(mistakes[0].action, "return AC");
  assert.equal(first, mistakes[0].loss.toFixed(1) + mistakes[0].text + mistakes[0].why + "Retry");
});

test("a mistake that lost a sure trick is punished on the table, as a variation", async () => {
  const link = { view: "review", deal: "AQJ.AKQ.8.KT9 KT97.97.AQT.J 8.JT8.KJ9.AQ8", trump: "H" };
  const played = "AS TS 8S JS 9S 8H KD 8D TD";
  const user = await visit({ ...link, played });
  assert.match(user.text(".mistakes"), /Second's 9♠ lost/); // It gave up no sure trick.
  assert.equal(user.all("button").filter((node) => /^punish /.test(node.attributes["data-key"])).length, 1);
  const cards = (await ask("review", { deal: link.deal, trump: link.trump, played, cards_only: true })).cards.at(
    -1,
  ).punished_by;
  await user.press("punish TD");
  await user.until(() => user.cards(".trick ").includes(cards.at(-1)));
  assert.deepEqual([user.hand.lines[1].played.join(" "), mainLine(user)], [[played, ...cards].join(" "), played]);
  await user.settled();
});
