// The script runs to its end, then promise jobs run, and only then timers.
setTimeout(() => console.log('timer'), 0);
Promise.resolve().then(() => console.log('promise'));
console.log('script');
