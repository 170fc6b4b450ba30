// postMessage queues a task, not a microtask. It runs after every promise job,
// and takes its turn among zero timers and MessageChannel in the order of posting.
// evbench: runtimes chrome
const channel = new MessageChannel();
channel.port1.onmessage = () => console.log('MessageChannel');
addEventListener('message', () => console.log('postMessage'));

postMessage('hello', '*');
setTimeout(() => console.log('zero timer'));
channel.port2.postMessage('hello');
Promise.resolve()
  .then(() => console.log('promise job 1'))
  .then(() => console.log('promise job 2'));
