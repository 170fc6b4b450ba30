const el = document.body.appendChild(document.createElement('div'));
for (const mistake of [
  () => el.appendChild('text'),
  () => el.appendChild(document.body),
  () => el.insertBefore('text', null),
  () => el.insertBefore(document.createElement('p')),
  () => document.body.replaceChild(document.body, el),
  () => document.createTextNode('a').appendChild(el),
  () => el.addEventListener('click', 'go()'),
  () => el.classList.add('a b'),
  () => el.classList.toggle(''),
  () => structuredClone(() => {}),
]) {
  try { mistake(); } catch (error) { console.log(error.name, error.message); }
}
