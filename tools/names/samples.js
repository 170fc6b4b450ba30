// One used instance of each class that the model hands out, since fields are found on instances alone.
'use strict';

const crypto = require('crypto');
const EventEmitter = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const readline = require('readline');
const stream = require('stream');
const { StringDecoder } = require('string_decoder');

const event = (emitter, type) => new Promise((resolve) => emitter.once(type, (...values) => resolve(values)));

async function overLoopback() {
  const server = http.createServer().listen(0, '127.0.0.1');
  await event(server, 'listening');
  const request = http.get({ port: server.address().port, host: '127.0.0.1' });
  const [incoming, response] = await event(server, 'request');
  response.end();
  const [answer] = await event(request, 'response');
  const plain = net.createServer().listen(0, '127.0.0.1');
  await event(plain, 'listening');
  const client = net.connect(plain.address().port, '127.0.0.1');
  const [accepted] = await event(plain, 'connection');
  return [plain, client, accepted, server, new http.OutgoingMessage(), request, incoming, response, answer, new http.Agent()];
}

// Gives [name, instance] pairs, each class before those that extend it. The name serves for a class that no module exports.
module.exports = async function samples() {
  const duplex = new stream.Duplex();
  const instances = [
    new EventEmitter(), new stream.Readable(), new stream.Writable(), duplex, duplex._readableState, duplex._writableState, new stream.Transform(),
    setTimeout(() => {}, 1), setImmediate(() => {}), new StringDecoder(), crypto.createHash('md5'), crypto.createHmac('md5', ''),
    fs.statSync('.'), fs.readdirSync(__dirname, { withFileTypes: true })[0], await fs.promises.open(__filename, 'r'),
    fs.createReadStream(__filename), fs.createWriteStream('/dev/null'), readline.createInterface({ input: new stream.PassThrough() }),
    module, ...await overLoopback(),
  ];
  return instances.map((instance) => [instance.constructor.name, instance]);
};
