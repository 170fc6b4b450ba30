const el = document.body.appendChild(document.createElement('p'));
const observer = new MutationObserver((records) => { for (const r of records) console.log(r.type, r.attributeName, r.oldValue, r.addedNodes.length); });
observer.observe(document.body, { subtree: true, attributeOldValue: true, childList: true });
el.className = 'a'; el.classList.toggle('b'); el.dataset.userId = 7; el.append('x', document.createElement('i'));
el.remove(); el.id = 'gone';
setTimeout(() => { document.body.append(el); console.log(observer.takeRecords().length, el.outerHTML); });
