document.body.innerHTML = '<input type="checkbox" id="agree">';
const box = document.getElementById('agree');
for (const type of ['click', 'input', 'change']) box.addEventListener(type, () => { console.log(type, box.checked); queueMicrotask(() => console.log('micro', type)); });
box.click();
box.onclick = () => false;
box.click();
console.log(box.checked);
