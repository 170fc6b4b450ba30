const { createElement } = require('element');
const { browserKey, expose } = require('interface');
const markup = require('markup');
const { Comment, DocumentFragment, Node, Text, mix, parentMembers } = require('node');
const tree = require('tree');

const { stateOf, descendants, isElement } = tree;
// These fetch or run something once they are in the document.
const active = /^(script|iframe|link|object|embed)$/;
const part = (name) => stateOf(document.documentElement).children.find((child) => stateOf(child).name === name) ?? null;
const withId = (id) => descendants(document).find((node) => isElement(node) && stateOf(node).attributes.get('id') === id);

function uninitializedEvent() {
  const events = require('event');
  const event = new events.Event('');
  events.stateOf(event).uninitialized = true;
  return event;
}

class Document extends Node {
  get documentElement() { return this.firstElementChild; }
  get firstChild() { return host.unmodelled('the doctype node'); }
  get childNodes() { return host.unmodelled('the doctype node'); }
  get head() { return part('head'); }
  get body() { return part('body'); }
  get defaultView() { return globalThis; }
  get readyState() { return host.readyState(); }
  get activeElement() { return require('focus').activeElement(this); }
  get hidden() { return false; }
  get visibilityState() { return 'visible'; }
  get title() { return this.querySelector('title')?.textContent.replace(/[ \t\n\f\r]+/g, ' ').replace(/^ | $/g, '') ?? ''; }
  set title(text) { (this.querySelector('title') ?? this.head.appendChild(createElement('title'))).textContent = text; }

  getElementById(id) { return withId(`${id}`) ?? null; }
  createTextNode(text) { return new Text(`${text}`); }
  createComment(text) { return new Comment(`${text}`); }
  createDocumentFragment() { return new DocumentFragment(); }
  createEvent(kind) { return /^(HTML)?Events?$/.test(kind) ? uninitializedEvent() : host.unmodelled(`createEvent('${kind}')`); }

  createElementNS(namespace, name, options) {
    if (namespace === 'http://www.w3.org/2000/svg') return require('svg').createElement(`${name}`);
    if (namespace !== 'http://www.w3.org/1999/xhtml' || /[A-Z]/.test(name)) host.unmodelled(`createElementNS('${namespace}', '${name}')`);
    return this.createElement(name, options);
  }

  createElement(name, options) {
    if (options?.is !== undefined) host.unmodelled('createElement with options');
    if (!/^[a-z][\w.-]*$/i.test(name)) host.unmodelled(`createElement('${name}')`);
    const tag = `${name}`.toLowerCase();
    return active.test(tag) ? host.unmodelled(`createElement('${tag}')`) : createElement(tag);
  }
}
mix(Document, parentMembers);
class HTMLDocument extends Document {}
expose(Document, HTMLDocument);

const document = new HTMLDocument(browserKey);
tree.register(document, tree.DOCUMENT, '#document');

// An element's id is a global, unless the name is taken.
const namedElements = {};
Object.setPrototypeOf(globalThis, namedElements);
tree.hooks.connected = (element) => {
  const id = stateOf(element).attributes.get('id');
  if (!id || id in namedElements) return;
  Object.defineProperty(namedElements, id, {
    get: () => withId(id) ?? host.unmodelled(`the global ${id} of a removed element`),
    set(value) { Object.defineProperty(this, id, { value, writable: true, enumerable: true, configurable: true }); },
  });
};

// Catches up with the parser.
const parsed = [];
const build = () => markup.build(host.parsedNodes(parsed.length), parsed, (node) => tree.insert(document, [node]));
build();
host.hasDocument = true;

Object.assign(exports, { Document, document, build, parsed });
