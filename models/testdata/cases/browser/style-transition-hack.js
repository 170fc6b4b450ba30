const box = document.body.appendChild(document.createElement('div'));
new MutationObserver((r) => console.log('changes', r.length, box.getAttribute('style'))).observe(box, { attributeFilter: ['style'] });
box.style.display = 'none'; box.style.display = 'block'; box.style.backgroundColor = 'red'; box.className = 'x';
requestAnimationFrame(() => { box.style.opacity = 1; console.log('frame'); });
