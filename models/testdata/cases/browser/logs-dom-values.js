const d = document.createElement('div'); d.id = 'x'; d.classList.add('a', 'b'); d.hidden = true;
console.log(String(d), d.tagName, d.parentNode, d instanceof HTMLElement, d.cloneNode().outerHTML, d.childNodes.length, `${document}`, d.classList.length);
d.append(document.createElement('span'), 'txt'); console.log(d.lastChild.nodeType, d.firstElementChild.constructor.name, [...d.childNodes].map((n) => n.nodeName));
