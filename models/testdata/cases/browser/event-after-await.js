const a = document.body.appendChild(document.createElement('a'));
a.addEventListener('click', async (e) => { console.log(e.currentTarget === a, window.event === e); await 0; console.log(e.currentTarget, e.eventPhase, window.event, e.target.tagName); });
a.dispatchEvent(new MouseEvent('click', { bubbles: true }));
