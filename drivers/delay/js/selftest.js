// Uses each kind of operation once, one after another. The driver checks that all were seen and can be held.
'use strict';

const { spawn } = require('child_process');
const crypto = require('crypto');
const dns = require('dns');
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const path = require('path');
const tls = require('tls');
const { promisify } = require('util');
const { Worker, isMainThread, parentPort } = require('worker_threads');
const zlib = require('zlib');

const folder = path.join(__dirname, 'files');
const file = path.join(folder, 'file');

async function exchange(transport, options) {
  const server = transport.createServer(options, (peer) => peer.end('text')).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  await once(transport.connect({ ...options, host: '127.0.0.1', port: server.address().port }).resume(), 'close');
  server.close();
}

// A shared key needs no certificate.
const psk = Buffer.alloc(16, 1);
const secure = {
  ciphers: 'PSK', maxVersion: 'TLSv1.2', checkServerIdentity() {},
  pskCallback: (socket) => (socket instanceof tls.TLSSocket ? psk : { psk, identity: 'evbench' }),
};

const checks = [
  () => fs.promises.mkdir(folder, { recursive: true }),
  async () => {
    const watcher = fs.watch(folder);
    await Promise.all([once(watcher, 'change'), fs.promises.writeFile(file, 'text')]);
    watcher.close();
  },
  () => promisify(fs.stat)(file),
  () => promisify(fs.readFile)(file),
  async () => {
    for await (const entry of await fs.promises.opendir(folder)) fs.rmSync(path.join(folder, entry.name));
  },
  () => exchange(net, {}),
  () => exchange(tls, secure),
  () => dns.promises.lookup('localhost'),
  () => promisify(zlib.gzip)('text'),
  () => promisify(crypto.pbkdf2)('text', 'salt', 1, 8, 'sha256'),
  () => crypto.webcrypto.subtle.digest('SHA-256', psk),
  () => once(spawn(process.execPath, ['--version']), 'close'),
  () => once(new Worker(__filename), 'exit'),
  () => new Promise((resolve) => setTimeout(resolve, 50)),
];

async function checkAll() {
  for (const check of checks) {
    // One that fails is reported as the operation that went unseen.
    await Promise.resolve().then(check).catch(console.error);
  }
}

if (isMainThread) checkAll();
else parentPort.postMessage('text');
