let beats = 0;
const interval = setInterval(() => {
  console.log('beat');
  if (++beats === 2) return clearInterval(interval);
  for (const start = Date.now(); Date.now() - start < 8;);
  setTimeout(() => console.log('timer'), 1);
}, 4);
