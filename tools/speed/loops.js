// Plain loops of a fixed length, to hold the rates of evbench bench against. They share no code with it.
// The caller defines lengths, which gives the number of hops for each loop to run.
/* global lengths, window, scheduler, requestAnimationFrame, requestIdleCallback */
const afterMessages = (delay) => (n, done) => {
  const { port1, port2 } = new MessageChannel();
  const next = () => (--n ? port2.postMessage(0) : (port1.close(), done()));
  port1.onmessage = () => setTimeout(next, delay);
  port2.postMessage(0);
};
const timers = (delay) => (n, done) => setTimeout(function next() { --n ? setTimeout(next, delay) : done(); }, delay);

const loops = {
  queueMicrotask: (n, done) => queueMicrotask(function next() { --n ? queueMicrotask(next) : done(); }),
  async await(n, done) {
    while (n--) await null;
    done();
  },
  'process.nextTick': (n, done) => process.nextTick(function next() { --n ? process.nextTick(next) : done(); }),
  setImmediate: (n, done) => setImmediate(function next() { --n ? setImmediate(next) : done(); }),
  MessageChannel(n, done) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (--n ? port2.postMessage(0) : (port1.close(), done()));
    port2.postMessage(0);
  },
  postMessage(n, done) {
    window.onmessage = () => (--n ? window.postMessage(0, '*') : done());
    window.postMessage(0, '*');
  },
  'scheduler.postTask': (n, done) => scheduler.postTask(function next() { --n ? scheduler.postTask(next) : done(); }),
  async 'scheduler.yield'(n, done) {
    while (n--) await scheduler.yield();
    done();
  },
  'setTimeout(0)': afterMessages(0),
  'setTimeout(0) nested': timers(0),
  'setTimeout(1)': afterMessages(1),
  'setTimeout(10)': timers(10),
  'setTimeout(100)': timers(100),
  'setInterval(10)'(n, done) {
    const interval = setInterval(() => --n || (clearInterval(interval), done()), 10);
  },
  requestAnimationFrame: (n, done) => requestAnimationFrame(function next() { --n ? requestAnimationFrame(next) : done(); }),
  requestIdleCallback: (n, done) => requestIdleCallback(function next() { --n ? requestIdleCallback(next) : done(); }),
  'fs.stat'(n, done) {
    const fs = require('fs');
    fs.stat('.', function next() { --n ? fs.stat('.', next) : done(); });
  },
  'socket.write'(n, done) {
    const net = require('net');
    const server = net.createServer((peer) => peer.on('data', (data) => peer.write(data))).listen(0, '127.0.0.1', () => {
      const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write('x'));
      socket.on('data', () => (--n ? socket.write('x') : (socket.end(), server.close(), done())));
    });
  },
  // evbench: url /ping takes 0ms
  async fetch(n, done) {
    while (n--) await (await fetch('/ping')).text();
    done();
  },
};

(async () => {
  const rates = {};
  for (const [name, length] of Object.entries(lengths)) {
    await new Promise((done) => loops[name](Math.ceil(length / 3), done));
    const start = performance.now();
    await new Promise((done) => loops[name](length, done));
    rates[name] = (1000 * length) / (performance.now() - start);
  }
  console.log(JSON.stringify(rates));
})();
