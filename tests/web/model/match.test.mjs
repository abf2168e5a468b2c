// Matches against the bots, and the practice that comes of them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, storageOf, visit, without } from "./visitor.mjs";

const { games } = await ask("games");
const DAY_MS = 86_400_000;

async function begin(pick, seed, how = {}, level = "novice") {
  const user = await visit({ view: "match", pick, seed, level }, how);
  return user.press("start");
}

/** Make the first choice on offer, with as many cards as it takes. */
async function anyChoice(user) {
  const [choice] = [
    ...user.all(".own button[aria-pressed=false]"),
    ...user.all(".own button"),
    ...user.all(".choices button"),
  ];
  if (user.has("Done")) return user.press("Done");
  choice.attributes.onclick();
  return user.settled();
}

async function playHand(user, look = () => {}) {
  while (user.has("Hint") || user.text(".asking").trim()) {
    assert.equal(user.text(".controls [role=alert]"), "");
    await look();
    await anyChoice(user);
  }
}

test("a match is one tap from the first screen", async () => {
  const user = await (await visit()).press("Play 3-2-5");
  assert.ok(user.all(".own .card").length >= 5);
  assert.ok(user.has("Hint"));
});

for (const { game } of games) {
  test(`a hand of ${game} is played and scored, and no hidden card is ever shown`, async () => {
    const user = await begin(game, 2, { service: without("lessons") });
    await playHand(user, async () => {
      const { view } = await ask("referee", { record: user.hand.record });
      const moved = view.events.flatMap(({ cards }) => cards);
      const seen = [view.hand, view.played, view.sand, ...view.face_up, moved].flat();
      assert.deepEqual(
        user
          .cards("")
          .split(" ")
          .filter((card) => !seen.includes(card)),
        [],
      );
      assert.equal(user.link, "#view=match&v=2");
    });
    const { standing } = await ask("referee", { record: user.hand.record });
    assert.deepEqual([standing.hands.length, user.texts(".sheet b")], [1, standing.score.map(String)]);
    assert.equal(user.all(".trick [data-card]").length, standing.players.length);
  });
}

test("a closed tab goes on where it was, and a shared link deals the same cards", async () => {
  const user = await begin("7-8", 1);
  const first = user.cards(".felt ");
  await anyChoice(user);
  assert.equal((await visit("", { browser: user.browser })).cards(".felt "), user.cards(".felt "));
  const friend = await visit((await user.press("Share")).shared);
  assert.equal((await friend.press("start")).cards(".felt "), first);
});

test("hint, why and undo are there at a turn", async () => {
  const user = await begin("3-2-5", 5);
  await anyChoice(user);
  const { record } = user.hand;
  const { best, why, choices } = await ask("advise", { record, seed: 1 });
  assert.equal(user.cards(".best"), "");
  assert.equal((await user.press("Hint")).cards(".best"), best);
  assert.equal((await user.press("Why?")).text(".controls .why"), why);
  const worst = choices.at(-1).action;
  await user.press(`choose ${worst}`);
  assert.ok(user.text(".controls .why").endsWith((await ask("why", { record, choice: worst })).why));
  await user.tap(worst);
  assert.equal(user.cards(".best"), "");
  assert.equal((await user.press("Undo your last choice")).hand.record, record);
});

const SURE = "players: You, B, C\nseed: 1\ndeal: AKQJ.AK.AK.AK T98.Q.QJT.QJT 7.JT987.98.98\ntrump: S";

async function resume(record, how = {}) {
  const user = await begin("3-2-5", 1, how);
  user.board.change((state) => ({ ...state, hand: { ...state.hand, record, players: ["You", "B", "C"] } }));
  return user.settled();
}

test("a claim that holds ends the hand, and one that fails says so", async () => {
  const user = await begin("3-2-5", 5, { service: without("lessons") });
  assert.match((await user.press("Claim")).text(".controls .note"), /claim of all ten tricks fails/);
  const sure = await resume(`${SURE}\nplayed: AS 8S 7S`, { service: without("lessons") });
  assert.equal(sure.text(".controls .note"), "You are sure of all the rest.");
  assert.deepEqual((await sure.press("Claim")).texts(".sheet b"), ["10", "0", "0"]);
});

test("a pull, its return, gifts, a discard and a full caught are played from the table", async () => {
  const how = { service: without("lessons") };
  const puller = await resume(SURE.replace("seed", "up: +2 -2 0\nseed"), how);
  await puller.press("step pull");
  assert.match(puller.text(".felt .story"), /You pulled \w+. from B/);
  await anyChoice(puller);
  await puller.press("do not pull");
  assert.equal(puller.text(".news"), "Trick 1: You lead");

  const { deal } = await ask("deal", { game: "3-5-8", seed: 1 });
  const dealer = await resume(`game: 3-5-8\nplayers: You, B, C\nup: +1 -1 0\ndealer: You\nseed: 1\ndeal: ${deal}`, how);
  assert.match(dealer.text(".asking"), /^Give B a card/);
  await anyChoice(dealer);
  await dealer.press("step trump S");
  for (let taps = 0; taps < 5; taps++) await anyChoice(dealer);
  assert.match(
    dealer.text(".beside .story"),
    /You gave B.*B gave you.*You called ♠spades.You discarded.*You took the kitty/,
  );

  const caught = await begin("532", 2, how);
  await caught.press("step caught C");
  assert.match(caught.text(".own .plate"), /quota 10/);
});

test("mistakes are listed after a hand, retried blind, and come back until they are put right", async () => {
  let today = new Date(2027, 0, 1, 12).getTime();
  const user = await begin("3-2-5", 5, { now: () => today }, "beginner");
  await playHand(user);
  const { mistakes } = await ask("lessons", { record: user.hand.record, seat: "You", blind: true });
  assert.ok(mistakes.length > 3);
  assert.deepEqual(
    user.texts(".mistakes .loss"),
    mistakes.slice(0, 3).map(({ loss }) => loss.toFixed(1)),
  );

  await user.press(`retry ${mistakes[0].action}`);
  assert.deepEqual([user.cards(".own "), user.cards(".across ")], [mistakes[0].table.hand.join(" "), ""]);
  await user.tap(mistakes[0].best);
  assert.match(user.text(".verdict"), /^Right/);
  await user.press("Practice");
  assert.match(user.text(".panel"), new RegExp(`0 due today, ${mistakes.length} for tomorrow, 0 put right`));
  const lost = mistakes.reduce((sum, { loss }) => sum + loss, 0).toFixed(1);
  assert.deepEqual([user.texts(".bars b"), user.has("Practise them")], [[lost], false]);
  assert.match(user.text(".habit"), /: \d times/);

  const shown = () => mistakes.find(({ table }) => table.hand.join(" ") === user.cards(".own "));
  today += DAY_MS;
  await (await user.reload()).press("Practise them");
  const wrong = shown();
  await user.tap(wrong.action);
  assert.match(user.text(".verdict"), /^Not/);
  await user.press("Try again");
  await user.tap(wrong.best); // Too late for today.
  while (user.has("Next")) await user.press("Next").then(() => user.tap(shown().best));
  assert.match(
    (await user.press("Back")).text(".panel"),
    new RegExp(`0 due today, 1 for tomorrow, ${mistakes.length - 1} put`),
  );
  today += 3 * DAY_MS;
  await (await user.reload()).press("Practise them");
  assert.equal(shown(), wrong);

  await user.press("Play", "Review the last hand");
  assert.deepEqual([user.all(".chart").length, user.hands.length], [3, 2]);
});

test("a hand that is left before its review is judged on coming to Practice", async () => {
  const user = await begin("3-2-5", 5, { service: without("lessons") });
  await playHand(user);
  await user.press("Next hand");
  const later = await visit({ view: "practice" }, { browser: user.browser });
  assert.match(later.text(".panel"), /over 1 hand\./);
});

test("progress is by the day once there are a few", async () => {
  const results = [
    [1, 2],
    [1, 1],
    [2, 0.5],
    [3, 0],
  ].map(([date, loss], made) => {
    const result = {
      id: `${made}`,
      made,
      played: `2027-01-0${date}`,
      losses: loss ? [{ habit: "ruffing high", loss }] : [],
    };
    return [`teendo 2 result ${made}`, JSON.stringify(result)];
  });
  const user = await visit({ view: "practice" }, { browser: storageOf(Object.fromEntries(results)) });
  assert.deepEqual(
    [user.texts(".bars b"), user.text(".habit")],
    [["1.5", "0.5", "0.0"], "Ruffing high: 3 times, 3.5 tricks."],
  );
});

test("the day's puzzle is shared by its link, refuted after a slip, and solved", async () => {
  const user = await visit("", { now: () => new Date(2027, 0, 31, 23).getTime() });
  await user.press("Today's puzzle", "Share");
  const { answer, solution, need } = await ask("puzzle", { seed: 20270131 });
  assert.equal((await visit(user.shared)).cards(".felt "), user.cards(".felt "));
  assert.equal(user.all(".mark").length, 0);

  const wrong = user
    .cards(".seat button")
    .split(" ")
    .find((card) => !answer.includes(card));
  await user.tap(wrong);
  const { line } = await ask("puzzle", { seed: 20270131, tried: [wrong] });
  assert.match(user.text(".failed"), /lets it slip/);
  assert.ok(user.cards(".trick ").includes(line.at(-1)));

  await user.press("Take back");
  while (!user.text(".solved")) await user.tap(solution.find((card) => user.cards(".seat button").includes(card)));
  assert.equal(user.text(".solved"), `Solved: you made your ${need}.`);
  assert.match((await user.press("Practice")).text(".hint"), /Today's is solved/);
});

test("misère is called, scored and reviewed with the service's words and marks", async () => {
  const user = await begin("polish-3-5-8", 1, { service: without("lessons") });
  assert.deepEqual(user.texts(".choices button").slice(-2), ["no trump", "misère"]);
  await user.press("step trump misere");
  await playHand(user);
  const [{ tricks, up }] = (await ask("referee", { record: user.hand.record })).standing.hands;
  assert.equal(up[0], 3 - tricks[0]);
  assert.equal(user.all(".sheet .mark")[0].attributes.class, `mark ${up[0] > 0 ? "over" : up[0] ? "under" : "level"}`);
  assert.match(user.text(".hint"), /You can still call: spades, hearts, diamonds, clubs, no trump\./);
  user.service = without("lessons", "solve", "review");
  await user.press("Review the last hand", "Table");
  assert.deepEqual([user.text(".plaque"), user.text(".seat[data-seat=0] .won")], ["Callmisère", "won 0, quota 3"]);
});

test("a hint on a Polish call shows each contract's gain now and its cost later", async () => {
  const user = await begin("polish-3-5-8", 1, { service: without("lessons") });
  await user.press("Hint");
  assert.deepEqual(user.texts(".advice th").slice(0, 4), ["Choice", "Loses", "Gain now", "Costs later"]);
});
