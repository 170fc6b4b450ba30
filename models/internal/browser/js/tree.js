// The shape of the document. A node's state is kept here, out of the program's sight.

const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];
const states = new WeakMap();
const stateOf = (node) => states.get(node);
// observer.js listens for changes, document.js for elements that join the document, and focus.js for those that leave or may be hidden.
const hooks = { changed() {}, connected() {}, leaving() {}, restyled() {} };

function register(node, type, name, fields) {
  states.set(node, { type, name, parent: null, children: [], ...fields });
}

function* ancestry(node) {
  for (let each = node; each; each = stateOf(each).parent) yield each;
}

function descendants(node, found = []) {
  for (const child of stateOf(node).children) {
    found.push(child);
    descendants(child, found);
  }
  return found;
}

function isConnected(node) {
  let state = stateOf(node);
  while (state.parent) state = stateOf(state.parent);
  return state.type === DOCUMENT;
}

const isElement = (node) => stateOf(node)?.type === ELEMENT;

const isForeign = (node) => isElement(node) && [...ancestry(node)].some((each) => stateOf(each).isSVG || /^(svg|math)$/.test(stateOf(each).name));

// A template's children go into a fragment of its own.
const contentOf = (node) => stateOf(node).content ?? node;

function sibling(node, step) {
  const { parent } = stateOf(node);
  const siblings = parent ? stateOf(parent).children : [];
  return siblings[siblings.lastIndexOf(node) + step] ?? null;
}

function changed(type, target, details) {
  if (isConnected(target)) host.invalidate();
  if (type === 'attributes') hooks.restyled(target);
  hooks.changed(type, target, details);
}

// Replaces count children from an index on, as one change.
function splice(parent, index, count, addedNodes) {
  const { children } = stateOf(parent);
  if (count > 0) hooks.leaving(children.slice(index, index + count));
  const removedNodes = children.splice(index, count, ...addedNodes);
  for (const node of removedNodes) stateOf(node).parent = null;
  for (const node of addedNodes) stateOf(node).parent = parent;
  if (addedNodes.length + removedNodes.length === 0) return;
  if (isConnected(parent)) addedNodes.flatMap((node) => descendants(node, [node])).filter(isElement).forEach(hooks.connected);
  const [previousSibling = null, nextSibling = null] = [children[index - 1], children[index + addedNodes.length]];
  changed('childList', parent, { addedNodes, removedNodes, previousSibling, nextSibling });
}

function detach(node) {
  const { parent } = stateOf(node);
  if (parent) splice(parent, stateOf(parent).children.indexOf(node), 1, []);
}

// Takes nodes from where they are, and a fragment's children from it.
function collect(parent, nodes) {
  if (stateOf(parent).type === DOCUMENT && stateOf(parent).children.some(isElement)) host.unmodelled('adding a node beside <html>');
  return nodes.flatMap((node) => {
    if ([...ancestry(parent)].includes(node)) host.unmodelled('putting a node inside itself');
    const { type, children } = stateOf(node);
    if (type === DOCUMENT) host.unmodelled('moving the document');
    if (type !== FRAGMENT) {
      detach(node);
      return [node];
    }
    const moved = [...children];
    splice(node, 0, moved.length, []);
    return moved;
  });
}

// Puts nodes before a child, or last, in place of count children.
function insert(parent, nodes, before = null, count = 0) {
  let anchor = before;
  while (anchor && nodes.includes(anchor)) anchor = sibling(anchor, 1);
  const added = collect(parent, nodes);
  const { children } = stateOf(parent);
  splice(parent, anchor ? children.indexOf(anchor) : children.length, anchor === before ? count : 0, added);
}

function replaceAll(parent, nodes) {
  const added = collect(parent, nodes);
  splice(parent, 0, stateOf(parent).children.length, added);
}

// A list of nodes, as NodeList and HTMLCollection are. read gives its items at each use, so it can be live.
function listOf(name, read) {
  const isIndex = (key) => typeof key === 'string' && /^\d+$/.test(key);
  const named = (key) => read().find((item) => key !== '' && (item.id === key || item.getAttribute('name') === key));
  const { [name]: List } = {
    [name]: class {
      get length() { return read().length; }
      get [Symbol.toStringTag]() { return name; }
      item(index = host.unmodelled(`${name}.item with no index`)) { return read()[index >>> 0] ?? null; }
    },
  };
  for (const method of name === 'NodeList' ? [Symbol.iterator, 'forEach', 'entries', 'keys', 'values'] : [Symbol.iterator]) {
    Object.defineProperty(List.prototype, method, { value: Array.prototype[method] });
  }
  if (name === 'HTMLCollection') Object.defineProperty(List.prototype, 'namedItem', { value: (key) => named(key) ?? null });
  return new Proxy(new List(), {
    get: (list, key) => (isIndex(key) ? read()[key] : list[key] ?? (name === 'HTMLCollection' ? named(key) : undefined)),
    has: (list, key) => (isIndex(key) ? key < read().length : key in list),
    ownKeys: () => Object.keys(read()),
    getOwnPropertyDescriptor: (_, key) => (isIndex(key) ? { value: read()[key], enumerable: true, configurable: true } : undefined),
  });
}

module.exports = {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT,
  hooks, stateOf, register, ancestry, descendants, isConnected, isElement, isForeign, contentOf, sibling, changed, detach, insert, replaceAll, listOf,
};
