// Top-level await holds back the rest of its module, but not the page: it loads in the meantime.
// evbench: runtimes chrome
addEventListener('load', () => console.log('load'));
console.log('before await');
await new Promise((resolve) => setTimeout(resolve, 10));
console.log('after await');
