const attributes = require('attributes');
const { browserKey, complete, expose } = require('interface');
const { Node, Text, childMembers, mix, parentMembers } = require('node');
const tree = require('tree');

const { stateOf } = tree;
const lower = (name) => `${name}`.toLowerCase();

// An attribute that loads something is refused, and so is a name that Chrome may reject.
function settable(name) {
  const key = lower(name);
  return /^(src|srcset|srcdoc)$/.test(key) || !/^[a-z_][\w.:-]*$/.test(key) ? host.unmodelled(`the ${name} attribute`) : key;
}

class Element extends Node {
  get tagName() { return this.nodeName; }
  get localName() { return stateOf(this).name; }
  get classList() { return (stateOf(this).classList ??= new attributes.DOMTokenList(this)); }
  get outerHTML() { return require('markup').serialize(this); }
  set outerHTML(_) { host.unmodelled('setting outerHTML'); }
  get innerHTML() { return stateOf(this).children.map(require('markup').serialize).join(''); }
  set innerHTML(markup) { tree.replaceAll(this, require('markup').parseFragment(this, markup === null ? '' : markup)); }

  getAttribute(name) { return attributes.read(this, lower(name)); }
  hasAttribute(name) { return attributes.get(this, lower(name)) !== null; }
  removeAttribute(name) { attributes.set(this, lower(name), null); }
  matches(selectors) { return require('selectors').matcher(selectors)(this); }
  closest(selectors) { return [...tree.ancestry(this)].find((node) => node.matches?.(selectors)) ?? null; }

  setAttribute(name, value) {
    attributes.set(this, settable(name), `${value}`);
  }

  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (!!force !== this.hasAttribute(name)) attributes.set(this, settable(name), force ? '' : null);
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
    return plain ? this.textContent : host.unmodelled('innerText of formatted text');
  }

  set innerText(text) { this.textContent = `${text}`.includes('\n') ? host.unmodelled('innerText with a line break') : `${text === null ? '' : text}`; }

  click() { require('clicks').simulate(this); }
}

function reflectText(type, property, name = property) {
  Object.defineProperty(type.prototype, property, {
    get() { return attributes.get(this, name) ?? ''; },
    set(value) { attributes.set(this, name, `${value}`); },
    configurable: true,
  });
}

function reflectFlag(type, name) {
  Object.defineProperty(type.prototype, name, {
    get() { return attributes.get(this, name) === 'until-found' ? host.unmodelled('hidden=until-found') : this.hasAttribute(name); },
    set(value) { this.toggleAttribute(name, value === 'until-found' ? host.unmodelled('hidden=until-found') : !!value); },
    configurable: true,
  });
}

mix(Element, parentMembers, childMembers);
reflectText(Element, 'id');
reflectText(Element, 'className', 'class');
reflectText(HTMLElement, 'title');
reflectFlag(HTMLElement, 'hidden');
expose(Element, HTMLElement);

const inputMembers = {
  get type() {
    const type = lower(this.getAttribute('type') ?? 'text');
    return /^(text|search|password|tel|button|checkbox|radio|submit|reset|hidden|file|color|number|email|url|range|date)$/.test(type) ? type : host.unmodelled(`<input type=${type}>`);
  },
  set type(type) { this.setAttribute('type', type); },
  // Most types rewrite or reject some values.
  get value() {
    const { type } = this;
    const value = stateOf(this).value ?? this.getAttribute('value') ?? (/^(checkbox|radio)$/.test(type) ? 'on' : '');
    const asWritten = type === 'number' ? /^(-?\d+)?$/.test(value) : !/^(file|color|email|url|range|date)$/.test(type) && !/[\n\r]/.test(value);
    return asWritten ? value : host.unmodelled(`this value of <input type=${type}>`);
  },
  set value(text) {
    const value = text === null ? '' : `${text}`;
    if (/^(button|checkbox|radio|submit|reset|hidden)$/.test(this.type)) this.setAttribute('value', value);
    else stateOf(this).value = value;
  },
  get checked() { return stateOf(this).checked ?? this.hasAttribute('checked'); },
  set checked(value) { stateOf(this).checked = this.type === 'radio' ? host.unmodelled('radio buttons') : !!value; },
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

function typeOf(tag) {
  const name = host.names(`<${tag}>`);
  if (!types.has(name)) {
    const { [name]: type } = { [name]: class extends HTMLElement {} };
    if (tag === 'input') mix(type, inputMembers);
    if (tag === 'button') reflectText(type, 'value');
    if (tag === 'input') reflectText(type, 'placeholder');
    if (tag === 'input' || tag === 'button') {
      reflectText(type, 'name');
      reflectFlag(type, 'disabled');
    }
    if (tag === 'body') forwardHandlers(type.prototype, name);
    if (tag === 'form') exposeControls(type.prototype);
    if (tag === 'audio' || tag === 'video') complete(type.prototype, 'HTMLMediaElement');
    expose(type);
    types.set(name, type);
  }
  return types.get(name);
}

function createElement(tag, initial = []) {
  const element = new (typeOf(tag))(browserKey);
  tree.register(element, tree.ELEMENT, tag, { attributes: new Map() });
  for (const [name, value] of initial) attributes.set(element, name, value);
  return element;
}

Object.assign(exports, { Element, HTMLElement, createElement });
