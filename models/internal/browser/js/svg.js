// The SVG elements that icons are drawn with, when a script makes them. All share one class, which refuses the members of any.

const { Element, HTMLElement } = require('element');
const { browserKey, complete } = require('interface');
const tree = require('tree');

class SVGElement extends Element {
  get namespaceURI() { return 'http://www.w3.org/2000/svg'; }
  get nodeName() { return this.localName; }
}
for (const name of ['style', 'dataset']) Object.defineProperty(SVGElement.prototype, name, Object.getOwnPropertyDescriptor(HTMLElement.prototype, name));
for (const name of ['className', 'innerHTML', 'constructor', Symbol.toStringTag]) {
  const refuse = () => host.unmodelled(`SVGElement.${String(name)}`);
  Object.defineProperty(SVGElement.prototype, name, { get: refuse, set: refuse });
}
complete(SVGElement.prototype, 'SVGElement');

function createElement(tag, attributes) {
  if (!/^(svg|g|path|circle|ellipse|rect|line|polyline|polygon|text|title)$/.test(tag)) host.unmodelled(`the SVG element <${tag}>`);
  const element = new SVGElement(browserKey);
  tree.register(element, tree.ELEMENT, tag, { attributes: new Map(attributes), isSVG: true });
  return element;
}

exports.createElement = createElement;
