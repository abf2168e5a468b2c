// A server that is down, hung or out of time.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { ask, DEAL, overHttp, visit } from "./visitor.mjs";

/** Return the address of a server that takes each request and never answers, and a function that closes it. */
async function silentServer() {
  const server = createServer(() => {}).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => (server.closeAllConnections(), server.close());
  return [`http://127.0.0.1:${server.address().port}/`, close];
}

for (const trouble of ["down", "hung"]) {
  test(`a card played while the server is ${trouble} waits for Try again, with the table in view`, async (context) => {
    const [address, close] = await silentServer();
    context.after(close);
    if (trouble === "down") close();
    const user = await visit({ deal: DEAL, trump: "C", played: "AH" });
    user.service = overHttp(address, 900);
    const tapping = user.tap("9H");
    if (trouble === "hung") await user.until(() => /Waiting for the solver/.test(user.text(".controls")));
    await tapping;
    assert.match(user.text(".controls [role=alert]"), /does not answer/);
    assert.deepEqual([user.cards(".trick "), user.cards(".seat button")], ["AH", ""]);
    user.service = ask;
    await user.press("Try again");
    assert.deepEqual([user.cards(".trick "), user.text("[role=alert]")], ["AH 9H", ""]);
  });
}

test("Stop stops a slow deal", async (context) => {
  const [address, close] = await silentServer();
  context.after(close);
  const user = await visit({ view: "deal" });
  user.service = overHttp(address);
  user.button("Deal at random").attributes.onclick();
  await user.until(() => user.text(".waiting"));
  await user.press("Stop");
  assert.deepEqual([user.text("[role=alert] p"), user.hands], ["You stopped the search.", []]);
  user.service = ask;
  assert.equal((await user.press("Try again")).title, "Table");
});

test("where each for themselves runs out of time, the guaranteed tricks stay, with a note", async () => {
  const service = (route, body, how) => ask(route, body?.selfish ? { ...body, time_limit: 1e-9 } : body, how);
  const { deal } = await ask("deal", { game: "3-5-8", seed: 1 });
  const { hands } = await ask("position", { deal });
  const link = {
    deal: hands.map((hand) => hand.slice(4).join(" ")).join("/"),
    game: "3-5-8",
    trump: "H",
    values: "selfish",
  };
  const user = await visit(link, { service });
  assert.equal(user.texts(".note").length, 2);
  assert.match(user.text(".headline .note"), /These are the sure tricks/);
  assert.deepEqual(
    [user.text("[role=alert]"), user.texts(".seat .card .mark").length, user.all("[data-trump]").length],
    ["", 12, 4],
  );
});

test("a review whose exact search runs out of time still lists the mistakes", async () => {
  const service = (route, body, how) =>
    body?.exact_only ? Promise.reject(Object.assign(new Error("too slow"), { kind: "late" })) : ask(route, body, how);
  const user = await visit({ view: "review", deal: DEAL, trump: "C", played: "AH 9H 7H TH JH 8H" }, { service });
  assert.match(user.text(".mistakes"), /Dealer's 8♥ lost/);
});

test("a Polish table that runs out of time keeps the rows that were solved", async () => {
  const service = (route, body, how) => ask(route, route === "solve" ? { ...body, time_limit: 3 } : body, how);
  const deal = "KQJT52.A.KQ43.A9532 93.T742.JT876.KQT84 A874.KQ9653.952.J76 6.J8.A.";
  const user = await visit({ deal, game: "polish-3-5-8" }, { service });
  assert.match(user.text(".headline"), /That leaves out .*misère: not solved in time/);
  assert.match(user.text("[data-trump=S]"), /11/);
  assert.equal(user.text("[role=alert]"), "");
});
