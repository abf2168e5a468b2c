// Nothing is lost: undo, reload, and the links and storage of earlier releases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ask, DEAL, openRecord, PLAYED, RECORD, SAND, visit } from "./visitor.mjs";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");

// Each was copied from release 1's address bar, with what its page then showed.
for (const { what, link, shows } of JSON.parse(sample("links-1.json"))) {
  test(`a link of release 1 shows what it did: ${what}`, async () => {
    const user = await visit(link);
    const seen = (by) => ({
      screen: by.title,
      seats: by.all(".seat").map((seat) => `${seat.attributes["aria-label"]}: ${by.cards("", seat)}`),
      trick: by.cards(".trick "),
      kitty: by.cards(".kitty "),
      chosen: by.cards("[aria-pressed=true]"),
      marks: by.texts(".seat .card .mark").join(" "),
      charts: by.texts(".chart figcaption"),
    });
    assert.deepEqual(seen(user), shows);
    if (!link.includes("choosing")) assert.deepEqual(seen(await visit(user.link)), shows);
  });
}

test("links with variations or one player's steps keep their meaning", async () => {
  const played = await visit(
    `#deal=${DEAL}&trump=C&played=${PLAYED}&variation=C..AH+JH+7H&variation=H..QS&line=1&at=2`,
  );
  assert.deepEqual(played.texts(".lines button"), ["The hand as played", "Trick 1: J♥ 7♥", "In ♥hearts: Q♠"]);
  assert.equal(played.cards(".trick "), "AH JH");
  const steps = "hand+AC+KC+TC+9C+AH.trump+C.hand+QS+9S+KH+TH+TD.pull+9H.return+TH.AH.JH.xH.KH";
  const mine = await visit(`#view=mine&pick=3-2-5&up=1+-1+0&steps=${steps}`);
  assert.deepEqual([mine.cards(".seat "), mine.cards(".trick ")], ["QS 9S 9H TD AC KC TC 9C", "KH"]);
});

test("what version 1 stored opens with its variation, its steps and its past", async () => {
  const user = await visit("", { stored: sample("stored-1.json") });
  assert.equal(user.cards(".seat.turn "), "AS KS 7S AH 9C");
  await user.press("Play");
  assert.deepEqual(user.texts(".lines button"), ["The hand as played", "Trick 2: Q♥"]);
  for (let steps = 0; steps < 6; steps++) await user.press("Undo");
  assert.equal(user.text(".news"), "Trick 2: Chitra to play");
});

test("a hand of 7-8 that version 1 stored keeps the rule that it was tapped under", async () => {
  const steps = ["hand AS KS 7S AH 9C", "trump S", "shown QS 8H TD JC AC", "shown 9S KH AD 8D QC", "QS", "9S"];
  const games = { "7-8": { options: "", mine: { seat: 0, up: [], steps, chosen: [] } } };
  const present = { view: "mine", pick: "7-8", games };
  const user = await visit("", { stored: JSON.stringify({ version: 1, past: [], present, future: [] }) });
  assert.match(user.text(".mine"), /Tap the card that was under Q♠/);
});

/** A small generator, so that a failure can be repeated. */
const seeded = (seed) => (count) => (seed = (seed * 48271) % 2147483647) % count;

for (const [seed, link] of [
  [1, { deal: SAND, trump: "C" }],
  [2, { deal: DEAL, trump: "C", played: PLAYED }],
  [3, { view: "mine" }],
]) {
  test(`after any taps a reload shows the same, and Undo leads back to the start (${seed})`, async () => {
    const user = await visit(link);
    const [below, start] = [seeded(seed), user.board.state];
    const kept = ({ hand, games, names, pick }) => ({ deal: hand?.deal, lines: hand?.lines, games, names, pick });
    const isSlow = (node) =>
      /^(game (3-5-8|9-5-2|7-8)|Deal at random|Deal the rest)$/.test(node.attributes["data-key"]);
    for (let taps = 1; taps <= 60; taps++) {
      const buttons = user.all("button[onclick]").filter((node) => !isSlow(node));
      buttons[below(buttons.length)].attributes.onclick();
      await user.settled();
      if (taps % 10) continue;
      const before = user.board.state;
      assert.deepEqual((await user.reload()).board.state, before);
    }
    const end = user.board.state;
    let undone = 0;
    for (; user.board.canUndo(); undone++) user.board.undo();
    assert.ok(undone > 5);
    assert.deepEqual(kept(user.board.state), kept(start));
    while (undone--) user.board.redo();
    assert.deepEqual(user.board.state, end);
    await user.settled();
  });
}

test("the letters of a name are undone together", async () => {
  const user = await visit();
  for (const name of ["A", "As", "Asha"]) await user.fill("Caller", name);
  await user.press("Undo");
  assert.deepEqual([user.valueOf("Caller"), user.board.canUndo()], ["", false]);
});

test("a new deal, or another link, can be undone after a reload", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: PLAYED });
  const { link } = user;
  await user.press("New deal");
  await user.press("Deal at random");
  const other = await visit({ deal: SAND }, { stored: user.stored });
  await other.reload();
  for (const name of ["Undo", "Undo", "Play"]) await other.press(name);
  assert.equal(other.link, link);
});

test("the bare address goes on from where the user left off", async () => {
  const { stored, link } = await openRecord();
  assert.equal((await visit("", { stored })).link, link);
});

test("going back to the Deal screen's address leaves the hand on the table", async () => {
  const user = await visit();
  const { link } = user;
  await user.press("Deal at random");
  const { hand } = user.board.state;
  user.board.open(link);
  assert.deepEqual([(await user.settled()).title, user.board.state.hand], ["Deal", hand]);
});

test("storage that is spoiled, or from a later version, is passed over", async () => {
  for (const stored of ["{", "7", '{"version": 99, "present": {"view": "later"}, "past": [], "future": []}']) {
    assert.equal((await visit({ deal: DEAL }, { stored })).title, "Play");
  }
});

test("a long record does not fill the browser's storage", async () => {
  const user = await visit({ by: "record" });
  await user.fill("The record", `${RECORD}\n#${"x".repeat(200_000)}`);
  for (let taps = 0; taps < 20; taps++) await user.press(taps % 2 ? "game 532" : "game 7-8");
  assert.ok(user.stored.length < 1_300_000);
});

test("a spoiled link says what is wrong", async () => {
  const links = {
    "deal=AS": /one hand/,
    [`deal=${DEAL}&trump=C&played=AH+AS`]: /A♠ is a revoke/,
    [`deal=${DEAL}&trump=X&view=review&played=AH`]: /Unknown trump/,
    [`deal=${DEAL}&played=AH&view=review`]: /no trump/,
    [`deal=${DEAL}&leader=x`]: /leader/i,
    [`deal=${SAND}&trump=H&discard=2C`]: /is 2 cards, not 1/,
    [`deal=${DEAL}&trump=C&variation=X&line=1`]: /Unknown trump/,
    "view=mine&steps=hand+AS": /Step 1/,
    "view=mine&seat=7": /Seat must be/,
    "view=call&options=nonsense": /no option/,
  };
  for (const [link, words] of Object.entries(links))
    assert.match((await visit(`#${link}`)).text("[role=alert]"), words);
  const user = await visit("#view=constructor&by=__proto__&pick=__proto__&draft=XX/%3Cb%3E&at=-1");
  assert.deepEqual(user.texts(".places small"), ["0 of 10", "0 of 10", "0 of 10"]);
});
