// Nodes other than elements and the document, and the methods that all parents and children share.

const { browserKey, enumerate, expose, failure, needBrowserKey, typeError } = require('interface');
const { EventTarget, hooks } = require('target');
const tree = require('tree');

const { stateOf, descendants, isElement, insert, listOf, sibling } = tree;

hooks.parentOf = (target, type) => {
  const state = stateOf(target);
  return state?.type === tree.DOCUMENT && type !== 'load' ? globalThis : state?.parent;
};
hooks.aroundClick = (steps, target, event) => {
  if (isElement(target)) return require('clicks').activate(steps, target, event);
  return stateOf(target)?.parent ? host.unmodelled('a click on text') : steps;
};

function needChild(parent, child, method, role) {
  if (!stateOf(child)) host.unmodelled(`Node.${method} with a child that is no node`);
  if (stateOf(child)?.parent === parent) return;
  throw failure('NotFoundError', `Failed to execute '${method}' on 'Node': The node ${role} is not a child of this node.`);
}

function needInsertable(parent, node, method) {
  const prefix = `Failed to execute '${method}' on 'Node':`;
  if (!stateOf(node)) throw typeError(`${prefix} parameter 1 is not of type 'Node'.`);
  if (parent instanceof CharacterData) throw failure('HierarchyRequestError', `${prefix} This node type does not support this method.`);
  if (node.contains(parent)) throw failure('HierarchyRequestError', `${prefix} The new child element contains the parent.`);
}

class Node extends EventTarget {
  constructor(key) {
    super();
    needBrowserKey(key, new.target);
  }

  get nodeType() { return stateOf(this).type; }
  get ownerDocument() { return this.nodeType === tree.DOCUMENT ? null : globalThis.document; }
  get isConnected() { return tree.isConnected(this); }
  get parentNode() { return stateOf(this).parent; }
  get parentElement() { return isElement(this.parentNode) ? this.parentNode : null; }
  get childNodes() { return (stateOf(this).childNodes ??= listOf('NodeList', () => stateOf(this).children)); }
  get firstChild() { return stateOf(this).children[0] ?? null; }
  get lastChild() { return stateOf(this).children.at(-1) ?? null; }
  get previousSibling() { return sibling(this, -1); }
  get nextSibling() { return sibling(this, 1); }
  get nodeValue() { return stateOf(this).data ?? null; }
  set nodeValue(text) { if (this instanceof CharacterData) this.data = text ?? ''; }

  get nodeName() {
    if (!isElement(this)) return stateOf(this).name;
    return tree.isForeign(this) ? host.unmodelled('the name of an SVG or MathML element') : stateOf(this).name.toUpperCase();
  }

  get textContent() {
    if (this.nodeType === tree.DOCUMENT) return null;
    return stateOf(this).data ?? descendants(this).map((node) => (node instanceof Text ? node.data : '')).join('');
  }

  set textContent(value) {
    const text = `${value ?? ''}`;
    if (this instanceof CharacterData) this.data = text;
    else if (this.nodeType !== tree.DOCUMENT) tree.replaceAll(this, text ? [new Text(text)] : []);
  }

  getRootNode() { return [...tree.ancestry(this)].at(-1); }
  hasChildNodes() { return stateOf(this).children.length > 0; }
  contains(node) { return node != null && [...tree.ancestry(node)].includes(this); }

  appendChild(node) {
    needInsertable(this, node, 'appendChild');
    insert(this, [node]);
    return node;
  }

  insertBefore(node, child) {
    needInsertable(this, node, 'insertBefore');
    if (child != null) needChild(this, child, 'insertBefore', 'before which the new node is to be inserted');
    insert(this, [node], child ?? null);
    return node;
  }

  removeChild(child) {
    needChild(this, child, 'removeChild', 'to be removed');
    tree.detach(child);
    return child;
  }

  replaceChild(node, child) {
    needInsertable(this, node, 'replaceChild');
    needChild(this, child, 'replaceChild', 'to be replaced');
    insert(this, [node], child, 1);
    return child;
  }

  cloneNode(deep) {
    const { name, data, attributes = [], value, checked, styleRewritten, isSVG } = stateOf(this);
    const copy = isElement(this) ? require(isSVG ? 'svg' : 'element').createElement(name, attributes) : new this.constructor(data);
    Object.assign(stateOf(copy), { value, checked, styleRewritten });
    if (deep) insert(tree.contentOf(copy), stateOf(tree.contentOf(this)).children.map((child) => child.cloneNode(true)));
    return copy;
  }
}
enumerate(Node, { ELEMENT_NODE: 1, TEXT_NODE: 3, COMMENT_NODE: 8, DOCUMENT_NODE: 9, DOCUMENT_FRAGMENT_NODE: 11 });

function asNodes(items) {
  const nodes = items.map((item) => (item instanceof Node ? item : new Text(`${item}`)));
  return new Set(nodes).size === nodes.length ? nodes : host.unmodelled('inserting one node twice in one call');
}

const elementsIn = (node) => stateOf(node).children.filter(isElement);
const select = (root, selectors) => descendants(root).filter(isElement).filter(require('selectors').matcher(selectors));

function elementSibling(node, step) {
  const next = sibling(node, step);
  return next && !isElement(next) ? elementSibling(next, step) : next;
}

const parentMembers = {
  get children() { return (stateOf(this).elements ??= listOf('HTMLCollection', () => elementsIn(this))); },
  get childElementCount() { return elementsIn(this).length; },
  get firstElementChild() { return elementsIn(this)[0] ?? null; },
  get lastElementChild() { return elementsIn(this).at(-1) ?? null; },
  append(...items) { insert(this, asNodes(items)); },
  prepend(...items) { insert(this, asNodes(items), this.firstChild); },
  // Unlike an insertion, this leaves the focus where it is.
  moveBefore(node, child) {
    if (!node.parentNode || node.getRootNode() !== this.getRootNode()) host.unmodelled('moveBefore from another tree');
    const { leaving } = tree.hooks;
    tree.hooks.leaving = () => {};
    try {
      this.insertBefore(node, child);
    } finally {
      tree.hooks.leaving = leaving;
    }
  },
  replaceChildren(...items) { tree.replaceAll(this, asNodes(items)); },
  querySelector(selectors) { return select(this, selectors)[0] ?? null; },
  querySelectorAll(selectors) {
    const found = select(this, selectors);
    return listOf('NodeList', () => found);
  },
  getElementsByTagName(tag) { return listOf('HTMLCollection', () => descendants(this).filter((node) => isElement(node) && (tag === '*' || node.localName === `${tag}`.toLowerCase()))); },
  getElementsByClassName(names) {
    const wanted = `${names}`.split(/\s+/).filter(Boolean);
    const matches = (node) => isElement(node) && wanted.length > 0 && wanted.every((name) => node.classList.contains(name));
    return listOf('HTMLCollection', () => descendants(this).filter(matches));
  },
};

const childMembers = {
  get previousElementSibling() { return elementSibling(this, -1); },
  get nextElementSibling() { return elementSibling(this, 1); },
  remove() { tree.detach(this); },
  before(...items) { if (this.parentNode) insert(this.parentNode, asNodes(items), this); },
  after(...items) { if (this.parentNode) insert(this.parentNode, asNodes(items), this.nextSibling); },
  replaceWith(...items) { if (this.parentNode) insert(this.parentNode, asNodes(items), this, 1); },
};

function mix(type, ...sources) {
  for (const source of sources) Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(source));
}

class CharacterData extends Node {
  get length() { return this.data.length; }
  get data() { return stateOf(this).data; }
  set data(text) {
    const oldValue = this.data;
    stateOf(this).data = text === null ? '' : `${text}`;
    tree.changed('characterData', this, { oldValue });
  }

  appendData(text) { this.data += text; }
}

class Text extends CharacterData {
  constructor(data = '') {
    super(browserKey);
    tree.register(this, tree.TEXT, '#text', { data: `${data}` });
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super(browserKey);
    tree.register(this, tree.COMMENT, '#comment', { data: `${data}` });
  }
}

class DocumentFragment extends Node {
  constructor() {
    super(browserKey);
    tree.register(this, tree.FRAGMENT, '#document-fragment');
  }
}

mix(CharacterData, childMembers);
mix(DocumentFragment, parentMembers);
expose(Node, CharacterData, Text, Comment, DocumentFragment);

Object.assign(exports, { Node, Text, Comment, DocumentFragment, mix, parentMembers, childMembers });
