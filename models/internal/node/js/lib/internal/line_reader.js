// What readline and readline/promises share: the lines of a stream that is no terminal.
// Follows https://github.com/nodejs/node/blob/v24.12.0/lib/internal/readline/interface.js

const EventEmitter = require('events');
const { StringDecoder } = require('string_decoder');
const { on, onAbort } = require('internal/awaiting');
const { coded, validateAbortSignal } = require('internal/errors');

const LINE_END = host.has('strictReadline') ? /\r?\n|\r|\u2028|\u2029/ : /\r?\n|\r/;
const ASK = Symbol('ask');
const LEAST_CRLF_DELAY = 100;

class Interface extends EventEmitter {
  #decoder = new StringDecoder('utf8');
  #unfinished = '';
  // When a chunk last ended in \r, whose \n may open the next.
  #returnAt;
  #prompt;
  #question;
  #lines;

  constructor(input, output, completer, terminal) {
    super();
    const options = input?.input ? input : { input, output, terminal };
    if (options.terminal ?? options.output?.isTTY) host.unmodelled('readline on a terminal');
    validateAbortSignal(options.signal, 'options.signal');
    Object.assign(this, { line: '', output: options.output, input: options.input, terminal: false, crlfDelay: Math.max(LEAST_CRLF_DELAY, options.crlfDelay || 0) });
    this.#prompt = options.prompt ?? '> ';
    const listeners = Object.entries({
      error: (error) => this.emit('error', error),
      data: (chunk) => this.#take(chunk),
      end: () => {
        if (this.#unfinished) this.emit('line', this.#unfinished);
        this.close();
      },
    });
    for (const [event, listener] of listeners) this.input.on(event, listener);
    this.once('close', () => listeners.forEach(([event, listener]) => this.input.removeListener(event, listener)));
    if (options.signal?.aborted) process.nextTick(() => this.close());
    else if (options.signal) this.once('close', onAbort(options.signal, () => this.close()));
    this.input.resume();
  }

  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (this.#returnAt !== undefined && text[0] === '\n' && (this.crlfDelay === Infinity || host.elapsed() - this.#returnAt <= this.crlfDelay)) text = text.slice(1);
    this.#returnAt = text.endsWith('\r') ? host.elapsed() : undefined;
    const lines = text.split(LINE_END);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop();
    for (const line of lines) {
      const question = this.#question;
      if (question) {
        this.#question = undefined;
        this.#prompt = question.earlierPrompt;
        question.answer(line);
      } else {
        this.emit('line', line);
      }
    }
  }

  #checkOpen(matters = host.has('strictReadline')) {
    if (this.closed && matters) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  [ASK](query, options, answer) {
    if (options?.signal) host.unmodelled('a question of readline with a signal');
    this.#checkOpen(true);
    if (!this.#question) {
      this.#question = { earlierPrompt: this.#prompt, answer };
      this.#prompt = query;
    }
    this.prompt();
  }

  setPrompt(prompt) { this.#prompt = prompt; }

  getPrompt() { return this.#prompt; }

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.#prompt);
  }

  write(chunk) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (chunk !== undefined) this.#take(chunk);
  }

  pause() {
    this.#checkOpen();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume() {
    this.#checkOpen();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator]() {
    if (!host.has('eventsOnCloseOption')) host.unmodelled('for await over readline before Node 20');
    return (this.#lines ??= on(this, 'line', { close: ['close'] }, { unwraps: true, high: 1024 }));
  }
}

module.exports = { LineReader: Interface, ASK };
