// Bytes survive encodings, and a character split across chunks is put together again.
const { StringDecoder } = require('node:string_decoder');
const bytes = Buffer.from('né中😀');
console.log(bytes, bytes.length, bytes.toString('base64'), bytes.subarray(1, 3).toString(), JSON.stringify(bytes.slice(0, 2)));
console.log(Buffer.concat([Buffer.from('6869', 'hex'), Buffer.alloc(2, '!')]).toString(), bytes.readUInt16BE(1), bytes.indexOf('中'));
const decoder = new StringDecoder();
console.log([bytes.subarray(0, 4), bytes.subarray(4, 8)].map((part) => decoder.write(part)), decoder.end());
console.log(new TextDecoder().decode(new TextEncoder().encode('é')), btoa('hi'), atob('aGk='), Buffer.from([0xff, 65]).toString());
const original = { when: new Date(5), tags: new Set(['a']), bytes: new Uint8Array(2) };
original.self = original;
console.log(structuredClone(original));
