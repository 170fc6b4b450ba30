document.body.innerHTML = '<ul id="list"><li class="item">one</li><li class="item done"><b>two</b></li></ul>';
list.addEventListener('click', (e) => console.log('clicked', e.target.closest('li').textContent, e.currentTarget.id, e.isTrusted));
document.addEventListener('click', () => console.log('document capture'), { capture: true });
window.addEventListener('click', (e) => console.log('window', e.composedPath().length));
document.querySelector('li.done > b').click();
document.querySelectorAll('.item').forEach((li, i) => { li.onclick = (e) => { e.stopPropagation(); console.log('own', i); }; });
list.children[0].click();
