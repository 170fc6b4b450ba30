// A click cannot interrupt a script. It waits, and then goes ahead of a timer that was due before it.
// evbench: runtimes chrome
// evbench: click button at 15ms
const button = document.body.appendChild(document.createElement('button'));
button.textContent = 'Click';
button.onclick = () => console.log('click');
setTimeout(() => console.log('timer'), 5);

const start = performance.now();
while (performance.now() - start < 45);
console.log('script ends');
