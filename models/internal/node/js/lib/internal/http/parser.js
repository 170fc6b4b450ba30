// Turns the bytes of a connection into the heads, bodies and ends of messages. Go reads the heads.

const { Buffer } = require('buffer');
const { METHODS } = require('internal/http/fields');

const CHUNKED = -1, UNTIL_CLOSE = -2;
const DEFAULT_LIMIT = 16384;
// Node's parser holds this many fields, and needs a callback of its own to pass on more.
const FIELDS_HELD = 32;
const LONGEST_SIZE_LINE = 256;
const NOTHING = Buffer.alloc(0);
// The faults that llhttp reported in the same way before it became strict.
const LASTING = /method|overflow|Expected HTTP|Duplicate|character in|EOF/;

class Parser {
  // What comes next: start, head, body, size, chunkEnd or trailers. After the last message it is closed, and after a fault failed.
  #awaits = 'start';
  #unread = NOTHING;
  #head;
  // How much of the body, or of its chunk, is still to come.
  #left;
  #passesFields = false;
  #fault;

  // sink has begin(), head(head), body(bytes) and end(trailers). head says whether to go on with the 'body', 'skip' it, or 'upgrade'.
  constructor(kind, sink, { maxHeaderSize, insecureHTTPParser } = {}) {
    Object.assign(this, { kind, sink, limit: maxHeaderSize || DEFAULT_LIMIT, lenient: insecureHTTPParser });
  }

  #fail({ code, reason, at }) {
    if (!code || this.lenient || !(host.has('strictHttpParser') || LASTING.test(reason))) host.unmodelled(`an HTTP ${this.kind} with an unusual ${code ? 'fault' : reason}`);
    if (code === 'HPE_INVALID_CONSTANT' && host.has('parserNamesProtocols')) reason += ', RTSP/ or ICE/';
    this.#awaits = 'failed';
    this.#fault = { code, reason, at: 0 };
    return Object.assign(new Error('Parse Error'), { bytesParsed: at, code, reason });
  }

  #readHead(kind, bytes) {
    return JSON.parse(host.httpHead(new Uint8Array(bytes.subarray(0, 4 * this.limit + 1024)).buffer, kind, this.limit, METHODS.join()));
  }

  // Yields wherever Node runs the ticks, unless JavaScript called the parser. Returns an error, or the bytes after an upgrade.
  * read(packet) {
    if (this.#awaits === 'failed' && !this.#fault) host.unmodelled('more HTTP data after a listener has thrown');
    const carried = this.#unread.length;
    const bytes = carried ? Buffer.concat([this.#unread, packet]) : packet;
    const cursor = { rest: bytes, stopped: false };
    let fault = this.#fault, returned = false;
    try {
      while (!fault && cursor.rest.length > 0 && !cursor.stopped) fault = yield* this.#step(cursor);
      returned = true;
    } finally {
      if (!returned) this.#awaits = 'failed';
    }
    this.#unread = cursor.stopped === 'incomplete' ? cursor.rest : NOTHING;
    if (!fault) return cursor.rest;
    const at = Math.max(0, bytes.length - cursor.rest.length + fault.at - carried);
    const error = this.#fail({ ...fault, at });
    return Object.assign(error, { message: `Parse Error: ${error.reason}`, rawPacket: packet });
  }

  readAtOnce(packet) {
    for (const steps = this.read(packet); ;) {
      const { done, value } = steps.next();
      if (done) return value;
    }
  }

  // Takes one part from the cursor, and returns a fault if it has one.
  * #step(cursor) {
    const { rest } = cursor;
    const take = (length) => { cursor.rest = rest.subarray(length); };
    const wait = () => { cursor.stopped = 'incomplete'; };
    switch (this.#awaits) {
      case 'start':
      case 'closed':
        if (rest[0] === 13 || rest[0] === 10) return take(1);
        if (this.#awaits === 'closed') return host.has('strictHttpParser') ? { code: 'HPE_CLOSED_CONNECTION', reason: 'Data after `Connection: close`', at: 1 } : take(rest.length);
        this.#awaits = 'head';
        return void this.sink.begin?.();
      case 'head':
      case 'trailers': {
        const isHead = this.#awaits === 'head';
        const head = this.#readHead(isHead ? this.kind : 'trailers', rest);
        if (head.fault || !head.length) return head.fault ?? wait();
        take(head.length);
        const passes = isHead ? this.#passesFields || head.fields.length >= 2 * FIELDS_HELD : head.fields.length > 0;
        this.#passesFields ||= passes;
        if (passes) yield;
        return isHead ? this.#start(head, cursor) : this.#end(head.fields, cursor);
      }
      case 'body': {
        const bytes = rest.subarray(0, this.#left);
        take(bytes.length);
        this.#left -= bytes.length;
        this.sink.body(bytes);
        yield;
        if (this.#left === 0 && this.#head.body === CHUNKED) this.#awaits = 'chunkEnd';
        else if (this.#left === 0) this.#end([], cursor);
        return undefined;
      }
      case 'chunkEnd':
        if (rest[0] !== 13 || (rest[1] ?? 10) !== 10) return { reason: 'chunk', at: 0 };
        if (rest.length < 2) return wait();
        this.#awaits = 'size';
        return take(2);
      default: {
        const text = String.fromCharCode.apply(null, rest.subarray(0, Math.min(LONGEST_SIZE_LINE, Uint8Array.prototype.indexOf.call(rest, 10) + 1 || rest.length)));
        const [line, digits, ending] = /^([\da-f]{0,12})(?:;[\w=;-]*)?(\r\n|\r?$)?/i.exec(text);
        if (!/^[\da-f]+([\s;\da-f]|$)/i.test(text.slice(0, digits.length + 1))) return { code: 'HPE_INVALID_CHUNK_SIZE', reason: 'Invalid character in chunk size', at: digits.length };
        if (ending !== '\r\n') return line.length === rest.length ? wait() : { reason: 'chunk size', at: 0 };
        this.#left = parseInt(digits, 16);
        this.#awaits = this.#left > 0 ? 'body' : 'trailers';
        return take(line.length);
      }
    }
  }

  #start(head, cursor) {
    const bodiless = head.status === 204 || head.status === 304 || (head.status >= 100 && head.status < 200);
    if (head.status === 204 && !host.has('strictHttpParser') && head.fields.some((text, i) => /^transfer-enc/i.test(text) || (/^content-length$/i.test(text) && head.fields[i + 1] > 0))) {
      host.unmodelled('a 204 response with a body');
    }
    this.#head = head;
    const next = this.sink.head(head);
    head.upgrade ||= next === 'upgrade';
    this.#left = head.body === UNTIL_CLOSE ? Infinity : head.body;
    if (next !== 'body' || bodiless || head.body === 0 || head.method === 'CONNECT') this.#end([], cursor);
    else this.#awaits = head.body === CHUNKED ? 'size' : 'body';
  }

  #end(trailers, cursor = {}) {
    this.#awaits = this.#head.keepAlive || this.lenient ? 'start' : 'closed';
    cursor.stopped = this.#head.upgrade;
    this.sink.end(trailers);
  }

  // The connection has ended. That completes a body of no stated length, and is an error inside any other part.
  finish() {
    if (this.#awaits === 'body' && this.#left === Infinity) this.#end([]);
    if (['start', 'closed', 'failed'].includes(this.#awaits)) return undefined;
    return Object.assign(new Error('Parse Error'), { bytesParsed: 0, code: 'HPE_INVALID_EOF_STATE', reason: 'Invalid EOF state' });
  }
}

module.exports = { Parser };
