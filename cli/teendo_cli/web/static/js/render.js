// Making the page match a description from parts/elements.js. An element that is still wanted is changed where it
// stands, so it keeps the focus, the caret and a finger that is on it.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap(); // Each node's key and attributes.

export function render(parent, children) {
  const wanted = byKey(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    if (wanted.has(drawn.get(node)?.key)) kept.set(drawn.get(node).key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child, parent);
    if (child.tag) update(node, child, drawn.get(node)?.attributes ?? {});
    else if (node.data !== String(child)) node.data = child;
    drawn.set(node, { key, attributes: child.attributes });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A child is known by its tag, its `data-key`, card or first class, and how many like it come before. */
function byKey(children) {
  const keyed = new Map();
  for (const child of children) {
    const { "data-key": name, "data-card": card, class: classes } = child.attributes ?? {};
    let key = `${child.tag} ${name ?? card ?? classes?.split(" ")[0]}`;
    while (keyed.has(key)) key += "+";
    keyed.set(key, child);
  }
  return keyed;
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(element, { attributes, children }, before) {
  render(element, children);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "style") setStyle(element, value ?? {}, before.style ?? {});
    else if (name.startsWith("on")) element[name] = value ?? null;
    else if (name === "checked") element.checked = value;
    else if (name === "value" && element.matches("input, textarea, select")) setValue(element, value, before.value);
    else if (value === before[name]) continue;
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function setStyle(element, style, before) {
  for (const name of Object.keys({ ...before, ...style })) element.style.setProperty(name, style[name] ?? "");
}

/** Text that is still being typed is left alone. */
function setValue(element, value, before) {
  const isBeingTyped = value === before && element === document.activeElement && !element.matches("select");
  if (element.value !== value && !isBeingTyped) element.value = value;
}
