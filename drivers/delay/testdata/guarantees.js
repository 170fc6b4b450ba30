// What Node guarantees. Each check must pass under any delays, and the process fails if one never ends.
const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const { Worker } = require('worker_threads');
const zlib = require('zlib');

const checks = {
  'ticks, jobs, immediates and timers keep their order after I/O': () => new Promise((resolve) => {
    fs.stat(__filename, () => {
      const seen = [];
      setTimeout(() => seen.push('timer'), 1);
      setTimeout(() => resolve(assert.strictEqual(seen.join(), 'tick,job,immediate,timer')), 1);
      setImmediate(() => seen.push('immediate'));
      Promise.resolve().then(() => seen.push('job'));
      process.nextTick(() => seen.push('tick'));
    });
  }),
  'each stat reports its own file': () => Promise.all([__filename, __dirname, __filename].map((path) => new Promise((resolve) => {
    fs.stat(path, (_, stats) => resolve(assert.strictEqual(stats.isFile(), path === __filename)));
  }))),
  'a bad argument throws at once': () => assert.throws(() => fs.close(-1, () => {})),
  'a promise has no extra property': () => assert.deepStrictEqual(Reflect.ownKeys(Promise.resolve()), []),
  'a socket connects, gives its bytes in order, ends and closes': async () => {
    const server = net.createServer((peer) => peer.write('a', () => peer.write('b', () => peer.end('c')))).listen(0, '127.0.0.1');
    await once(server, 'listening');
    await Promise.all([1, 2, 3].map(async () => {
      let seen = '';
      const socket = net.connect(server.address().port, '127.0.0.1');
      socket.on('connect', () => (seen += '<')).on('data', (data) => (seen += data)).on('end', () => (seen += '>'));
      await once(socket, 'close');
      assert.strictEqual(seen, '<abc>');
    }));
    await once(server.close(), 'close');
  },
  'a kept-alive connection answers each request': async () => {
    const server = http.createServer((request, response) => request.pipe(response)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    for (const body of ['one', 'two'.repeat(50_000)]) {
      const response = await fetch(`http://127.0.0.1:${server.address().port}`, { method: 'POST', body });
      assert.strictEqual(await response.text(), body);
    }
    server.close();
    server.closeAllConnections();
  },
  'a child closes after its exit and all its output': async () => {
    const child = spawn(process.execPath, ['-p', '"text"']);
    let output = '';
    child.stdout.on('data', (data) => (output += data));
    await once(child, 'close');
    assert.deepStrictEqual([output, child.exitCode], ['text\n', 0]);
  },
  "a worker's messages come in order, before its exit": async () => {
    const worker = new Worker("for (const n of [1, 2]) require('worker_threads').parentPort.postMessage(n)", { eval: true });
    const seen = [];
    await once(worker.on('message', (n) => seen.push(n)), 'exit');
    assert.deepStrictEqual(seen, [1, 2]);
  },
  'a compressed stream keeps its chunks in order': async () => {
    const gzip = zlib.createGzip();
    for (const chunk of 'abc') gzip.write(chunk);
    assert.strictEqual(String(Buffer.concat(await gzip.end().pipe(zlib.createGunzip()).toArray())), 'abc');
  },
  'a callback keeps its AsyncLocalStorage': () => {
    const storage = new AsyncLocalStorage();
    return Promise.all([1, 2].map((n) => storage.run(n, () => new Promise((resolve) => {
      fs.access(__filename, () => resolve(assert.strictEqual(storage.getStore(), n)));
    }))));
  },
};

process.exitCode = 9;
(async () => {
  for (const [name, check] of Object.entries(checks)) {
    console.log(name);
    await check();
  }
  process.exitCode = 0;
})();
