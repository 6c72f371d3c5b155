// Building and patching the page. Strings only ever become text nodes, so nobody's name can be markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
/** Where the keyboard goes on from, when the control that it was on has gone. */
const FOCUS_HEIRS = 'h1[tabindex], button:not(:disabled, [tabindex="-1"])';
/** What `h` set on a node that is not an attribute: its handlers and live properties. */
const nodeProperties = new WeakMap();
/** For each element of `lazily`: its facts, and how to make what is in it. */
const recipes = new WeakMap();

/**
 * An HTML element. `class` may be a list with falsy gaps, `style` is an object of CSS properties,
 * `on…` is a handler, and `key` tells `render` which nodes are the same from one state to the next.
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** An SVG element, as `h`. */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** An element of a long list, whose children are made only when `facts`, all that they show, have changed. */
export function lazily(tag, attributes, facts, children) {
  const element = h(tag, { ...attributes, "data-lazy": true });
  recipes.set(element, { facts: JSON.stringify(facts), children });
  return element;
}

/**
 * Make `parent` hold these children, changing only what differs, so that focus, scroll and running
 * animations survive. A new node may be thrown away: handlers must use `event.currentTarget`.
 */
export function render(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = toNodes(children).map((next) => {
    const index = spare.findIndex((node) => node.nodeName === next.nodeName && keyOf(node) === keyOf(next));
    return index < 0 ? filled(next) : patch(spare.splice(index, 1)[0], next);
  });
  const dropsFocus = spare.some((node) => node.contains(document.activeElement));
  for (const node of spare) node.remove();
  let cursor = parent.firstChild;
  for (const node of wanted) {
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
  if (dropsFocus) parent.querySelector(FOCUS_HEIRS)?.focus({ preventScroll: true });
}

function build(element, attributes, children) {
  element.append(...toNodes(children));
  const properties = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) properties[name] = (event) => void value(event);
    else if (LIVE_PROPERTIES.includes(name)) properties[name] = value;
    else if (name === "key") element.dataset.key = value;
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  nodeProperties.set(element, properties);
  return Object.assign(element, properties);
}

function toNodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== undefined && child !== null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

function filled(node) {
  for (const each of [node, ...(node.querySelectorAll?.("[data-lazy]") ?? [])]) {
    if (recipes.has(each)) each.append(...toNodes([recipes.get(each).children()]));
  }
  return node;
}

function keyOf(node) {
  return node.dataset?.key;
}

function patch(node, next) {
  if (!(node instanceof Element)) {
    if (node.data !== next.data) node.data = next.data;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    // Whether a <details> is open is the reader's choice, not part of the state.
    if (!next.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The content security policy refuses a style attribute, but not the same text through the CSSOM.
    if (name === "style") node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  const recipe = recipes.get(next);
  const isAsItWas = recipe && recipe.facts === recipes.get(node)?.facts;
  if (recipe || recipes.has(node)) recipes.set(node, recipe);
  // What is in a slot, such as a video that is playing, was put there by its owner.
  if (!isAsItWas && !node.hasAttribute("data-slot")) render(node, recipe?.children() ?? [...next.childNodes]);
  const properties = nodeProperties.get(next) ?? {};
  for (const name of Object.keys(nodeProperties.get(node) ?? {})) {
    if (name.startsWith("on") && !(name in properties)) node[name] = null;
  }
  for (const [name, value] of Object.entries(properties)) {
    if (node[name] !== value) node[name] = value;
  }
  nodeProperties.set(node, properties);
  return node;
}
