// TextEncoder, TextDecoder, atob and btoa.

const { decode, encode, normalize } = require('internal/encodings');

const invalidCharacter = (message) => new (require('internal/clone').DOMException)(message, 'InvalidCharacterError');

class TextEncoder {
  get encoding() { return 'utf-8'; }
  encode(text = '') { return encode(`${text}`, 'utf8'); }
}

class TextDecoder {
  #decoder = new (require('string_decoder').StringDecoder)('utf8');
  #keepsMark;
  #started = false;

  constructor(label = 'utf-8', options = undefined) {
    if (normalize(label) !== 'utf8' || options?.fatal) host.unmodelled('a TextDecoder that is fatal or not UTF-8');
    this.#keepsMark = Boolean(options?.ignoreBOM);
  }

  get encoding() { return 'utf-8'; }
  get fatal() { return false; }
  get ignoreBOM() { return this.#keepsMark; }

  decode(input = new Uint8Array(0), options = undefined) {
    require('internal/errors').onlyIf(ArrayBuffer.isView(input) || input instanceof ArrayBuffer || input instanceof SharedArrayBuffer, 'textDecoder.decode');
    const text = this.#decoder[options?.stream ? 'write' : 'end'](ArrayBuffer.isView(input) ? input : new Uint8Array(input));
    const result = this.#started || this.#keepsMark ? text : text.replace(/^\ufeff/, '');
    this.#started = Boolean(options?.stream) && (this.#started || text !== '');
    return result;
  }
}

function btoa(value) {
  if (/[\u0100-\uffff]/.test(value)) throw invalidCharacter('Invalid character');
  return decode(encode(`${value}`, 'latin1'), 'base64');
}

function atob(value) {
  const text = `${value}`.replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z\d+/]/.test(digits)) throw invalidCharacter('Invalid character');
  if (digits.length % 4 === 1) throw invalidCharacter('The string to be decoded is not correctly encoded.');
  return decode(encode(digits, 'base64'), 'latin1');
}

module.exports = { TextEncoder, TextDecoder, atob, btoa };
