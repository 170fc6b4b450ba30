const b = document.createElement('button');
addEventListener('error', (e) => { e.preventDefault(); console.log('reported', e.error.message); });
b.addEventListener('click', () => { throw new Error('first'); });
b.addEventListener('click', function () { console.log('second', this === b); b.click(); });
b.click();
b.disabled = true; b.click();
console.log('after');
