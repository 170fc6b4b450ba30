let n = 0; (function chain() { console.log('chain', n); if (n++ < 9) setTimeout(chain); })();
setTimeout(() => console.log('six'), 6);
