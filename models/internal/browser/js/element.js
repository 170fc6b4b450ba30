const attributes = require('attributes');
const { browserKey, complete, expose, standIn } = require('interface');
const { DocumentFragment, Node, Text, childMembers, mix, parentMembers } = require('node');
const tree = require('tree');

const { stateOf } = tree;
const lower = (name) => `${name}`.toLowerCase();
const keyOf = (element, name) => (stateOf(element).isSVG ? `${name}` : lower(name));

// An attribute that loads something is refused, and so is a name that Chrome may reject.
function settable(element, name) {
  const key = keyOf(element, name);
  return /^(src|srcset|srcdoc)$/.test(key) || !/^[a-z_][\w.:-]*$/i.test(key) ? host.unmodelled(`the ${name} attribute`) : key;
}

class Element extends Node {
  get tagName() { return this.nodeName; }
  get localName() { return stateOf(this).name; }
  get namespaceURI() { return tree.isForeign(this) ? host.unmodelled('an SVG or MathML element') : 'http://www.w3.org/1999/xhtml'; }
  get classList() { return (stateOf(this).classList ??= new attributes.DOMTokenList(this)); }
  get outerHTML() { return require('markup').serialize(this); }
  set outerHTML(_) { host.unmodelled('setting outerHTML'); }
  get innerHTML() { return require('markup').serializeChildren(this); }
  set innerHTML(markup) { tree.replaceAll(tree.contentOf(this), require('markup').parseFragment(this, markup === null ? '' : markup)); }

  getAttribute(name) { return attributes.read(this, keyOf(this, name)); }
  hasAttribute(name) { return attributes.get(this, keyOf(this, name)) !== null; }
  removeAttribute(name) { attributes.set(this, keyOf(this, name), null); }
  matches(selectors) { return require('selectors').matcher(selectors)(this); }
  closest(selectors) { return [...tree.ancestry(this)].find((node) => node.matches?.(selectors)) ?? null; }

  setAttribute(name, value) {
    attributes.set(this, settable(this, name), `${value}`);
  }

  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (!!force !== this.hasAttribute(name)) attributes.set(this, settable(this, name), force ? '' : null);
    return !!force;
  }

  insertAdjacentHTML(position, markup) {
    const method = { beforebegin: 'before', afterbegin: 'prepend', beforeend: 'append', afterend: 'after' }[lower(position)];
    this[method](...require('markup').parseFragment(method.endsWith('pend') ? this : this.parentNode, markup));
  }
}

class HTMLElement extends Element {
  get dataset() { return (stateOf(this).dataset ??= attributes.datasetOf(this)); }
  get style() { return (stateOf(this).style ??= require('style').styleOf(this)); }
  set style(text) { this.style.cssText = text; }

  // Anything but one line of plain text depends on layout.
  get innerText() {
    const plain = stateOf(this).children.every((child) => child instanceof Text) && !/^\s|\s\s|\n|\s$/.test(this.textContent);
    return plain && !require('sheets').mayChangeText(this) ? this.textContent : host.unmodelled('innerText of formatted text');
  }

  set innerText(text) { this.textContent = `${text}`.includes('\n') ? host.unmodelled('innerText with a line break') : `${text === null ? '' : text}`; }

  get contentEditable() { return this.hasAttribute('contenteditable') ? host.unmodelled('contenteditable') : 'inherit'; }

  focus() { require('focus').focus(this); }
  blur() { require('focus').blur(this); }
  click() { require('clicks').simulate(this); }
}

function reflectText(type, property, name = property) {
  Object.defineProperty(type.prototype, property, {
    get() { return attributes.get(this, name) ?? ''; },
    set(value) { attributes.set(this, name, `${value}`); },
    configurable: true,
  });
}

function reflectFlag(type, property) {
  const name = lower(property);
  Object.defineProperty(type.prototype, property, {
    get() { return attributes.get(this, name) === 'until-found' ? host.unmodelled('hidden=until-found') : this.hasAttribute(name); },
    set(value) { this.toggleAttribute(name, value === 'until-found' ? host.unmodelled('hidden=until-found') : !!value); },
    configurable: true,
  });
}

// Properties that stand for an attribute. Chrome normalises the last kind when it is read, so those can only be set.
const reflected = {
  text: /^(id|className|title|lang|name|placeholder|htmlFor|alt|target|rel|media|min|max|step|pattern|label)$/,
  flag: /^(hidden|disabled|required|readOnly|multiple|autofocus|noValidate)$/,
  written: /^(href|action|method|autocomplete|role|tabIndex|(max|min)Length|rows|cols|(row|col)Span)$/,
};

// Gives a class those of them that Chrome's has.
function reflect(type) {
  if (/^HTML(Meter|Progress)Element$/.test(type.name)) return;
  for (const [, property] of host.names(type.name).matchAll(/(\w+)\/=/g)) {
    const name = { className: 'class', htmlFor: 'for' }[property] ?? lower(property);
    if (reflected.flag.test(property)) reflectFlag(type, property);
    else if (reflected.text.test(property) || reflected.written.test(property)) reflectText(type, property, name);
    if (reflected.written.test(property)) Object.defineProperty(type.prototype, property, { get: () => host.unmodelled(`${type.name}.${property}`) });
  }
}

mix(Element, parentMembers, childMembers);
reflect(Element);
reflect(HTMLElement);
expose(Element, HTMLElement);

const templateMembers = { get content() { return stateOf(this).content; } };

// Vue reads this, and drops it, to make Chrome lay the page out between two steps of a transition.
const bodyMembers = {
  get offsetHeight() { return globalThis.__VUE__ ? standIn('HTMLElement.offsetHeight') : host.unmodelled('HTMLElement.offsetHeight'); },
};

// A form has a property for each control's name and id.
function exposeControls(prototype) {
  const isNamed = (key) => (control) => control.getAttribute('name') === key || control.id === key;
  Object.setPrototypeOf(prototype, new Proxy(Object.create(HTMLElement.prototype), {
    get(inherited, key, form) {
      if (key in inherited || !stateOf(form)) return Reflect.get(inherited, key, form);
      const controls = [...form.querySelectorAll('input, button, select, textarea, output, fieldset')].filter(isNamed(key));
      return controls.length > 1 ? host.unmodelled('RadioNodeList') : controls[0];
    },
  }));
}

// The body's own handlers are the window's.
function forwardHandlers(prototype, type) {
  for (const [name] of host.names(type).matchAll(/\bon\w+/g)) {
    Object.defineProperty(prototype, name, {
      get: () => require('target').getHandler(globalThis, name.slice(2)),
      set(handler) { require('target').setHandler(globalThis, name.slice(2), handler); },
      configurable: true,
    });
  }
}

const types = new Map([['', HTMLElement]]);

function interfaceNamed(name) {
  if (!types.has(name)) {
    const { [name]: type } = { [name]: class extends HTMLElement {} };
    const kind = name.slice('HTML'.length, -'Element'.length);
    reflect(type);
    if (/^(Input|TextArea|Button|Select|Option)$/.test(kind)) mix(type, ...require('controls')[name]);
    if (kind === 'Button') reflectText(type, 'value');
    if (kind === 'Template') mix(type, templateMembers);
    if (kind === 'Body') mix(type, bodyMembers);
    if (kind === 'Body') forwardHandlers(type.prototype, name);
    if (kind === 'Form') exposeControls(type.prototype);
    if (kind === 'Audio' || kind === 'Video') complete(type.prototype, 'HTMLMediaElement');
    expose(type);
    types.set(name, type);
  }
  return types.get(name);
}

function createElement(tag, initial = []) {
  const element = new (interfaceNamed(host.names(`<${tag}>`)))(browserKey);
  tree.register(element, tree.ELEMENT, tag, { attributes: new Map(), content: tag === 'template' ? new DocumentFragment() : undefined });
  for (const [name, value] of initial) attributes.set(element, name, value);
  return element;
}

Object.assign(exports, { Element, HTMLElement, createElement, interfaceNamed });
