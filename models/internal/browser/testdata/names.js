// Prints ../names.txt when run in Chrome: each interface with its members, then each tag's interface.
// A method has the number of arguments that it requires after a slash, and a property that can be set has "=" there.
// Window: lines name the global functions that are no classes, the global objects, and the properties of a style.
// SVGElement has the members of all the elements that js/svg.js makes.
// Name() lists the same for the constructor, and then its static members.
const own = (object) => Object.getOwnPropertyNames(object).filter((name) => !/^(constructor|__)/.test(name)).sort();
const members = (object) => Object.keys(object).map((name) => {
  const { value, set } = Object.getOwnPropertyDescriptor(object, name);
  return typeof value === 'function' ? `${name}/${value.length}` : `${name}${set ? '/=' : ''}`;
}).sort();
const interfaces = `AbortController AbortSignal CharacterData CustomEvent DOMTokenList Document DocumentFragment Element Event EventTarget
  Headers HTMLElement HTMLMediaElement FocusEvent KeyboardEvent MessageEvent MessagePort MouseEvent MutationObserver Navigator Node Performance PointerEvent
  Response Scheduler SubmitEvent TaskController Text UIEvent XMLHttpRequest`.split(/\s+/);
const tags = `a area audio base blockquote body br button canvas caption col colgroup data datalist del details dialog div dl
  embed fieldset form h1 h2 h3 h4 h5 h6 head hr html iframe img input ins label legend li link map menu meta meter object ol
  optgroup option output p picture pre progress q script select slot source span style table tbody td template textarea tfoot
  th thead time title tr track ul video`.split(/\s+/);

console.log('Window', ...own(window));
const ofKind = (kind) => own(window).filter((name) => window[name] && typeof window[name] === kind && !name.startsWith('on'));
console.log('Window:function', ...ofKind('function').filter((name) => /^[a-z]/.test(name)));
console.log('Window:object', ...ofKind('object'));
console.log('Window:style', ...Object.keys(document.body.style));
const shapes = 'svg g path circle ellipse rect line polyline polygon text title'.split(' ');
const inherited = (object) => (object === Element.prototype ? [] : [...members(object), ...inherited(Object.getPrototypeOf(object))]);
console.log('SVGElement', ...new Set(shapes.flatMap((tag) => inherited(document.createElementNS('http://www.w3.org/2000/svg', tag))).sort()));
const types = tags.map((tag) => document.createElement(tag).constructor);
for (const type of new Set([...interfaces.map((name) => window[name]), ...types])) {
  console.log(type.name, ...members(type.prototype));
  if (type.length + members(type).length > 0) console.log(`${type.name}()`, `/${type.length}`, ...members(type));
}
tags.forEach((tag, i) => console.log(`<${tag}>`, types[i].name));
