// Three due timers go ahead of the message, and the fourth waits for it. The page has loaded by then.
onmessage = () => console.log('message');
setTimeout(() => {
  for (let i = 0; i < 5; i++) {
    setTimeout(() => {
      console.log('timer', i);
      if (i === 0) postMessage(0);
    }, 1);
  }
  for (const end = performance.now() + 2; performance.now() < end; );
}, 300);
