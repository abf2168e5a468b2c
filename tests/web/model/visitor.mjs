// A user of the board with no browser. The page is plain data, so its buttons can be found and pressed here.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { createBoard } from "../../../cli/teendo_cli/web/static/js/model/board.js";
import { linkOf } from "../../../cli/teendo_cli/web/static/js/model/link.js";
import { page } from "../../../cli/teendo_cli/web/static/js/page.js";
import overHttp from "../../../cli/teendo_cli/web/static/js/service.js";

export { overHttp };
export const DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.";
export const SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J.";
export const PLAYED = "AH 9H 7H TH JH 8H";
export const RECORD = `players: Asha, Bala, Chitra\ndeal: ${DEAL}\ntrump: clubs\nplayed: ${PLAYED}`;

const server = overHttp(process.env.TEENDO_SERVER);
const FEW_DEALS = { samples: 60 };

/** The real service, with advice from few deals. */
export const ask = (route, body, how) =>
  server(route, ["trump", "advise"].includes(route) ? { ...FEW_DEALS, ...body } : body, how);

export const textOf = (node) => (node.tag ? node.children.map(textOf).join("") : String(node).replaceAll("\ufe0e", ""));
const within = (node) =>
  (node.children ?? []).filter((child) => child.tag).flatMap((child) => [child, ...within(child)]);

/** `selector` is steps such as `button.card[data-card=AS]`, parted by spaces. */
function select(root, selector) {
  const matches = (step) => (node) =>
    step.match(/\[.*?\]|\.?[\w-]+/g).every((part) => {
      if (part[0] === ".") return node.attributes.class?.split(" ").includes(part.slice(1));
      if (part[0] !== "[") return node.tag === part;
      const [name, value] = part.slice(1, -1).split("=");
      return value ? String(node.attributes[name]) === value : node.attributes[name] != null;
    });
  return selector.split(" ").reduce((found, step) => [...new Set(found.flatMap(within))].filter(matches(step)), [root]);
}

/** Like localStorage, with `room` for so many characters. */
export function storageOf(items = {}, room = Infinity) {
  return {
    items,
    room,
    get length() {
      return Object.keys(items).length;
    },
    key: (place) => Object.keys(items)[place],
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, text) {
      if (Object.values({ ...items, [key]: text }).join("").length > this.room) throw new Error("the storage is full");
      items[key] = text;
    },
  };
}

// The page reports a screen that it could not draw, and goes on.
console.error = (error) => assert.fail(error);

/**
 * `link` is text or its keys. Every action waits until each question that it raised has been answered, and the bots
 * have moved. Visitors with one `browser` are tabs of it.
 */
export async function visit(link = "", { browser = storageOf(), service = ask, now = Date.now } = {}) {
  let board, shown;
  let open = 0;
  const storage = { browser, tab: browser && storageOf() };
  async function counted(...question) {
    open++;
    try {
      return await user.service(...question);
    } finally {
      open--;
    }
  }
  function start(text) {
    const own = createBoard({
      ask: counted,
      storage,
      link: text,
      pace: 0,
      now,
      onChange: () => own === board && draw(),
    });
    board = Object.assign(own, {
      save: (name, text) => (user.saved = text),
      share: (text) => (user.shared = text),
      showTop: () => (user.isAtTop = true),
    });
    draw();
  }
  const draw = () => (shown = page(board) ?? shown);
  const root = () => ({ children: [...shown.tabs, ...shown.screen] });
  function one(nodes, what) {
    assert.ok(nodes.length > 0, `no ${what} in: ${textOf({ tag: "main", ...root() })}`);
    return nodes[0];
  }
  const named = (name) => (node) =>
    [node.attributes["data-key"], node.attributes["aria-label"], textOf(node)].includes(name);
  function control(label) {
    const field = user.all("label").find((node) => textOf(node).startsWith(label));
    return field ? field.children.at(-1) : one(user.all("textarea").filter(named(label)), label);
  }

  const user = {
    browser,
    service,
    get hand() {
      return board.state.hand;
    },
    get hands() {
      return board.shelf.all("hand");
    },
    /** What the browser's history would hold. */
    get address() {
      return [user.link, user.hand?.id];
    },
    goTo(text, id) {
      board.open(typeof text === "string" ? text : `#${new URLSearchParams(text)}`, id);
      return user.settled();
    },
    has: (name) => user.all("button[onclick]").some(named(name)),
    async load(label, text) {
      control(label).attributes.onchange({ target: { files: [new Blob([text])] } });
      await pause(20);
      return user.settled();
    },
    get board() {
      return board;
    },
    get link() {
      return linkOf(board.state);
    },
    get title() {
      return shown.title;
    },
    all: (selector, node = root()) => select(node, selector),
    texts: (selector) => user.all(selector).map(textOf),
    text: (selector) => user.texts(selector).join(" | "),
    cards: (selector, node) =>
      user
        .all(`${selector}[data-card]`, node)
        .map((card) => card.attributes["data-card"])
        .join(" "),
    valueOf: (label) => control(label).attributes.checked ?? control(label).attributes.value,
    button: (name) => one(user.all("button").filter(named(name)), `button ${name}`),
    async settled() {
      do await pause(2);
      while (open || board.isMoving());
      return user;
    },
    async press(...names) {
      for (const name of names) {
        user.button(name).attributes.onclick();
        await user.settled();
      }
      return user;
    },
    click(selector) {
      one(user.all(selector), selector).attributes.onclick();
      return user.settled();
    },
    async tap(cards) {
      for (const card of cards.split(" ")) await user.click(`button[data-card=${card}]`);
    },
    fill(label, value) {
      const { oninput, onchange } = control(label).attributes;
      for (const listener of [oninput, onchange]) listener?.({ target: { value, checked: value } });
      return user.settled();
    },
    async until(isSo) {
      for (let waited = 0; !isSo(); waited += 10) {
        assert.ok(waited < 20_000, `never so: ${isSo}`);
        await pause(10);
      }
    },
    reload() {
      start(user.link);
      return user.settled();
    },
  };
  start(typeof link === "string" ? link : `#${new URLSearchParams(link)}`);
  return user.settled();
}

export async function paste(text = RECORD, how = {}) {
  const user = await visit({ by: "paste" }, how);
  await user.fill("The hand", text);
  return user.press("Lay it out");
}

/** For tests that are not about what a search finds. */
export const without =
  (...routes) =>
  (route, body, how) =>
    routes.includes(route) ? Promise.reject(new Error("not needed")) : ask(route, body, how);
