// Conversions between text and bytes. Each codec's encode gives a "binary string", one character per byte.

const { unknownEncoding } = require('internal/errors');

const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const { fromCharCode } = String;

function fromCodes(codes) {
  let text = '';
  for (let i = 0; i < codes.length; i += 8192) text += fromCharCode.apply(null, codes.subarray(i, i + 8192));
  return text;
}

function toBytes(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// The start of a valid sequence, as long as it goes, or one stray byte.
const utf8Sequence = new RegExp([
  '[\xc2-\xdf][\x80-\xbf]', '(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]?',
  '(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{0,2}', '[\x80-\xff]',
].join('|'), 'g');

function strictUtf8(binary, otherwise) {
  try {
    return decodeURIComponent(escape(binary));
  } catch {
    return otherwise();
  }
}

function decodeUtf8(bytes) {
  const binary = fromCodes(bytes);
  return strictUtf8(binary, () => binary.replace(utf8Sequence, (sequence) => strictUtf8(sequence, () => '\ufffd')));
}

function parseBase64(text) {
  let binary = '';
  let bits = 0;
  let held = 0;
  for (const digit of text.split('=')[0].replaceAll('-', '+').replaceAll('_', '/').replace(/[^\w+/]/g, '')) {
    held = (held << 6) | alphabet.indexOf(digit);
    bits += 6;
    if (bits >= 8) binary += fromCharCode((held >> (bits -= 8)) & 255);
  }
  return binary;
}

function printBase64(bytes) {
  let text = '';
  for (let i = 0; i < bytes.length; i += 3) {
    const group = (bytes[i] << 16) | (bytes[i + 1] << 8) | bytes[i + 2];
    for (let digit = 0; digit < 4; digit++) text += i + digit > bytes.length ? '=' : alphabet[(group >> (18 - 6 * digit)) & 63];
  }
  return text;
}

const codecs = {
  utf8: { encode: (text) => unescape(encodeURIComponent(text.replace(/[\ud800-\udfff]/gu, '\ufffd'))), decode: decodeUtf8 },
  latin1: { encode: (text) => text, decode: fromCodes },
  ascii: { encode: (text) => text, decode: (bytes) => fromCodes(Uint8Array.from(bytes, (byte) => byte & 127)) },
  base64: { encode: parseBase64, decode: printBase64 },
  base64url: { encode: parseBase64, decode: (bytes) => printBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '') },
  hex: {
    encode: (text) => /^(?:[\da-f]{2})*/i.exec(text)[0].replace(/../g, (pair) => fromCharCode(parseInt(pair, 16))),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
  utf16le: {
    encode: (text) => text.replace(/[^]/g, (unit) => unit + fromCharCode(unit.charCodeAt(0) >> 8)),
    decode: (bytes) => fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
  },
};
const aliases = { 'utf-8': 'utf8', binary: 'latin1', 'utf-16le': 'utf16le', ucs2: 'utf16le', 'ucs-2': 'utf16le' };

// The usual name of an encoding, or undefined when there is no such encoding.
function normalize(encoding) {
  const name = String(encoding).toLowerCase();
  return [name, aliases[name]].find((candidate) => Object.hasOwn(codecs, candidate));
}

// The same, but UTF-8 by default and an error when unknown.
function resolve(encoding) {
  const name = normalize(encoding || 'utf8');
  if (!name) throw unknownEncoding(encoding);
  return name;
}

const encode = (text, encoding) => toBytes(codecs[resolve(encoding)].encode(text));

// The bytes of a text or of any view, in a buffer that holds nothing else.
const copyBytes = (data, encoding) => (typeof data === 'string' ? encode(data, encoding) : new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice());

module.exports = {
  normalize,
  resolve,
  encode,
  copyBytes,
  decode: (bytes, encoding) => codecs[resolve(encoding)].decode(bytes),
};
