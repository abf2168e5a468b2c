// Nothing is lost: undo, reload, and the links and storage of earlier releases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ask, DEAL, paste, PLAYED, RECORD, SAND, storageOf, visit, without } from "./visitor.mjs";

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8");

// Each was copied from release 1's address bar, with what its page then showed.
for (const { what, link, shows } of JSON.parse(sample("links-1.json"))) {
  test(`a link of release 1 shows what it did: ${what}`, async () => {
    const user = await visit(link);
    const seen = (by) => ({
      screen: by.title.replace("Table", "Play"),
      seats: by.all(".seat").map((seat) => `${seat.attributes["aria-label"]}: ${by.cards("", seat)}`),
      trick: by.cards(".trick "),
      kitty: by.cards(".kitty "),
      chosen: by.cards("[aria-pressed=true]"),
      marks: by.texts(".seat .card .mark").join(" "),
      charts: by.texts(".chart figcaption").map((text) => text.replace("quota", "needed")),
    });
    assert.deepEqual(seen(user), shows);
    if (!link.includes("choosing")) assert.deepEqual(seen(await visit(user.link)), shows);
  });
}

test("links with variations or one player's steps keep their meaning", async () => {
  const played = await visit(
    `#deal=${DEAL}&trump=C&played=${PLAYED}&variation=C..AH+JH+7H&variation=H..QS&line=1&at=2`,
  );
  assert.deepEqual(played.texts(".lines button"), ["The hand as played", "1. Trick 1: J♥ 7♥", "2. In ♥hearts: Q♠"]);
  assert.equal(played.cards(".trick "), "AH JH");
  const steps = "hand+AC+KC+TC+9C+AH.trump+C.hand+QS+9S+KH+TH+TD.pull+9H.return+TH.AH.JH.xH.KH";
  const mine = await visit(`#view=mine&pick=3-2-5&up=1+-1+0&steps=${steps}`);
  assert.deepEqual([mine.cards(".seat "), mine.cards(".trick ")], ["QS 9S 9H TD AC KC TC 9C", "KH"]);
});

test("what version 1 stored opens with its variation, its steps and its past", async () => {
  const user = await visit("", { browser: storageOf({ teendo: sample("stored-1.json") }) });
  assert.equal(user.cards(".seat.turn "), "AS KS 7S AH 9C");
  await user.press("Analyse");
  assert.deepEqual(user.texts(".lines button"), ["The hand as played", "1. Trick 2: Q♥"]);
  assert.equal((await user.press("Undo", "Undo")).cards("[aria-pressed=true]"), "AS KS 7S AH");
  assert.equal(user.browser.items.teendo, sample("stored-1.json"));
});

test("a hand of 7-8 that version 1 stored keeps the rule that it was tapped under", async () => {
  const steps = ["hand AS KS 7S AH 9C", "trump S", "shown QS 8H TD JC AC", "shown 9S KH AD 8D QC", "QS", "9S"];
  const games = { "7-8": { options: "", mine: { seat: 0, up: [], steps, chosen: [] } } };
  const present = { view: "mine", pick: "7-8", games };
  const user = await visit("", {
    browser: storageOf({ teendo: JSON.stringify({ version: 1, past: [], present, future: [] }) }),
  });
  const linked = await visit({ view: "mine", pick: "7-8", steps: steps.join(".") });
  for (const each of [user, linked]) assert.match(each.text(".mine"), /Tap the card that was under Q♠/);
});

/** A small generator, so that a failure can be repeated. */
const seeded = (seed) => (count) => (seed = (seed * 48271) % 2147483647) % count;

for (const [seed, link] of [
  [1, { deal: SAND, trump: "C" }],
  [2, { deal: DEAL, trump: "C", played: PLAYED }],
  [3, { view: "mine" }],
]) {
  test(`after any taps a reload shows the same, and Redo brings back all that Undo took (${seed})`, async () => {
    const user = await visit(link);
    const below = seeded(seed);
    const isSlow = (node) =>
      /^(game (3-5-8|9-5-2|7-8|polish.*)|Deal at random|Fill the rest at random|Share|Delete)$/.test(
        node.attributes["data-key"],
      );
    for (let taps = 1; taps <= 60; taps++) {
      const buttons = user.all("button[onclick]").filter((node) => !isSlow(node));
      buttons[below(buttons.length)].attributes.onclick();
      await user.settled();
      if (taps % 10) continue;
      const before = user.board.state;
      assert.deepEqual((await user.reload()).board.state, before);
    }
    const [end, hands] = [user.board.state, user.hands];
    let undone = 0;
    for (; user.board.canUndo(); undone++) user.board.undo();
    assert.ok(undone > 5);
    while (undone--) user.board.redo();
    assert.deepEqual([user.board.state.hand, user.hands], [end.hand, hands]);
    await user.settled();
  });
}

test("the letters of a name are undone together", async () => {
  const user = await visit({ view: "deal" });
  for (const name of ["A", "As", "Asha"]) await user.fill("Caller", name);
  await user.press("Undo");
  assert.deepEqual([user.valueOf("Caller"), user.board.canUndo()], ["", false]);
});

const quietly = (browser = storageOf()) => ({ browser, service: without("advise", "trump", "solve") });
const STEPS = "hand AC KC TC 9C AH.trump C.hand QS 9S KH TH TD";

test("the bare address goes on from where the user left off", async () => {
  const { browser, link } = await paste();
  assert.equal((await visit("", { browser })).link, link);
});

test("Back, and a bookmark of the empty screen, find the hand as it is now", async () => {
  const user = await visit({ view: "mine", seat: 1 }, quietly());
  const empty = user.address;
  await user.tap("AS KS JS 8S 7S JH 9H QC JC 8C");
  const early = user.address;
  await user.press("step trump C");
  await user.tap("AH 9H 7H");
  const { hand } = user;
  await user.press("Analyse");
  await user.tap("AS KS QS");
  const draft = user.hand;
  for (const address of [early, empty, [empty[0]]]) assert.deepEqual((await user.goTo(...address)).hand, hand);
  assert.deepEqual((await user.goTo({ view: "deal" })).hand, draft);
  assert.deepEqual((await visit(empty[0], quietly(user.browser))).hand, hand);
  assert.equal(user.hands.length, 2);
});

test("a friend's link and another game open beside the user's hands and house rules", async () => {
  const user = await visit({ view: "mine", steps: STEPS }, quietly());
  await user.fill("Ten trick bonus", true);
  const { hand } = user;
  await user.goTo({ view: "call", cards: "AS KS 7S AH 9C" });
  await user.press("game 532");
  await user.goTo({ view: "mine", steps: `${STEPS}.AH`, options: "sevens_high=true" });
  await user.goTo({ view: "mine", steps: `${STEPS}.AH`, options: "sevens_high=true" });
  assert.deepEqual([user.hands.length, user.hands.at(-1)], [3, hand]);
  assert.deepEqual(user.board.state.rules, { "3-2-5": "ten_trick_bonus=true" });
});

test("a bad variation in a link leaves the main line whole", async () => {
  const link = { deal: DEAL, trump: "C", played: PLAYED, variation: "C..AH AS", line: 1 };
  for (const remedy of ["Back to the hand as played", "Keep what fits"]) {
    const user = await visit(link, quietly());
    assert.match(user.text("[role=alert]"), /Second must follow/);
    await user.press(remedy);
    assert.deepEqual([user.hand.lines[0].played.join(" "), user.cards(".trick ")], [PLAYED, "AH"]);
  }
});

test("two tabs write over nothing of each other's", async () => {
  const one = await visit({ view: "mine", steps: STEPS }, quietly());
  const other = await visit("", quietly(one.browser));
  await one.tap("AH");
  await other.tap("KH"); // It has not heard of the first tab's card.
  await other.goTo({ deal: DEAL });
  const kept = (await visit("", quietly(one.browser))).hands.map(({ steps, deal }) => deal ?? steps.at(-1));
  assert.deepEqual(kept.sort(), ["AH", "KH", DEAL]);
  one.board.refresh();
  assert.equal((await one.settled()).cards(".trick "), "KH");
});

test("hands are named, deleted, put back, exported and imported", async () => {
  const user = await visit({ deal: DEAL, trump: "C", played: PLAYED }, quietly());
  await user.goTo({ view: "mine", steps: STEPS });
  await user.press("My hands");
  for (const [place, value] of ["Sunday", "<b>Monday"].entries())
    user.all(".hands input")[place].attributes.oninput({ target: { value } });
  const { hands } = user;
  assert.deepEqual(
    hands.map(({ name }) => name),
    ["Sunday", "<b>Monday"],
  );
  await user.press("Export all", "Delete");
  assert.equal((await visit("", quietly(user.browser))).hands.length, 1);
  assert.deepEqual((await user.press("Put it back")).hands, hands);

  const friend = await visit({ view: "hands" }, quietly());
  await friend.load("Import", user.saved);
  assert.deepEqual([friend.text(".notice p"), friend.hands], ["2 hands added.", hands]);
  await friend.press("Open");
  await friend.tap("AH");
  await friend.press("My hands");
  for (const added of ["1 hand added.", "0 hands added."])
    assert.equal((await friend.load("Import", user.saved)).text(".notice p"), added);
  assert.deepEqual(friend.hands.map(({ steps }) => steps?.length).sort(), [3, 4, undefined]);
  await friend.load("Import", user.saved.replace('"steps":[', '"steps":7,"x":['));
  assert.match(friend.text("[role=alert]"), /spoiled/);
  assert.equal((await friend.load("Import", RECORD)).title, "Review");
});

test("storage that is off or full is announced, and the hands can still be exported", async () => {
  const off = await visit("", quietly(null));
  assert.match(off.text(".storage"), /storage is off/);

  const user = await visit({ view: "mine", steps: STEPS }, quietly());
  assert.equal(user.text(".storage"), "");
  user.browser.room = 0;
  await user.tap("AH");
  assert.match(user.text(".storage"), /storage is full/);
  assert.equal(JSON.parse((await user.press("Export")).saved).hand[0].steps.at(-1), "AH");
  user.browser.room = Infinity;
  await user.tap("9H");
  assert.deepEqual([user.text(".storage"), (await visit("", quietly(user.browser))).cards(".trick ")], ["", "AH 9H"]);
});

test("storage that is spoiled, or from a later version, is passed over", async () => {
  for (const text of ["{", "7", '{"version": 99, "present": {"view": "later"}, "past": [], "future": []}']) {
    const browser = storageOf({ teendo: text, "teendo state": text, "teendo 2 hand a": text });
    assert.equal((await visit({ deal: DEAL }, quietly(browser))).title, "Table");
  }
});

test("what version 2 stored, exported and linked to opens whole", async () => {
  const [now, service] = [() => new Date(2030, 0, 1).getTime(), without("advise", "trump", "solve")];
  const stored = await visit(
    { view: "hands" },
    { browser: storageOf(JSON.parse(sample("stored-2.json"))), now, service },
  );
  const imported = await visit({ view: "hands" }, { now, service });
  await imported.load("Import", sample("exported-2.json"));
  const links = JSON.parse(sample("links-2.json"));
  const seen = (user) => [user.title, user.cards(".felt "), user.cards("[aria-pressed=true]"), user.text(".sheet td")];
  for (const user of [stored, imported]) {
    assert.deepEqual(
      user.hands.map(({ name }) => name),
      links.map(({ what }) => what),
    );
    for (const [place, { shows }] of links.entries()) {
      await user.press("My hands");
      user.all("button[data-key=Open]")[place].attributes.onclick();
      assert.deepEqual(seen(await user.settled()), shows);
    }
    await user.press("Practice");
    assert.match(user.text(".panel"), /You have solved 1.*[1-9] due today.*over [1-9] hands/);
  }
  for (const { link, shows } of links.filter(({ link }) => !link.includes("view=match"))) {
    assert.deepEqual(seen(await visit(link, { service })).slice(0, 3), shows.slice(0, 3));
  }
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
