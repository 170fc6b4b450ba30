// Prints ../names.txt when run in Chrome: each interface with its members, then each tag's interface.
const own = (object) => Object.getOwnPropertyNames(object).filter((name) => !/^(constructor|__)/.test(name)).sort();
const interfaces = `AbortSignal CharacterData CustomEvent DOMTokenList Document DocumentFragment Element Event Headers
  HTMLElement KeyboardEvent Location MessageEvent MouseEvent Navigator Node Performance PointerEvent Response Text UIEvent
  XMLHttpRequest`.split(/\s+/);
const tags = `a area audio base blockquote body br button canvas caption col colgroup data datalist del details dialog div dl
  embed fieldset form h1 h2 h3 h4 h5 h6 head hr html iframe img input ins label legend li link map menu meta meter object ol
  optgroup option output p picture pre progress q script select slot source span style table tbody td template textarea tfoot
  th thead time title tr track ul video`.split(/\s+/);

console.log('Window', ...own(window));
for (const name of interfaces) console.log(name, ...own(window[name].prototype));
console.log('HTMLMediaElement', ...own(HTMLMediaElement.prototype));
const types = tags.map((tag) => document.createElement(tag).constructor);
for (const type of new Set(types)) console.log(type.name, ...own(type.prototype));
tags.forEach((tag, i) => console.log(`<${tag}>`, types[i].name));
