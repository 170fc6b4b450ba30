const ul = document.body.appendChild(document.createElement('ul'));
new MutationObserver((rs, o) => { console.log(rs.map((r) => `${r.target.nodeName} +${r.addedNodes.length} -${r.removedNodes.length}`)); if (ul.children.length < 5) ul.insertAdjacentHTML('beforeend', '<li>x</li>'); else o.disconnect(); }).observe(ul, { childList: true });
const f = document.createDocumentFragment();
for (const t of 'abc') f.appendChild(Object.assign(document.createElement('li'), { textContent: t }));
ul.appendChild(f); ul.insertBefore(ul.lastChild, ul.firstChild); ul.replaceChild(document.createElement('li'), ul.children[1]);
Promise.resolve().then(() => console.log('p1')).then(() => console.log('p2')).then(() => console.log('p3', ul.innerHTML));
