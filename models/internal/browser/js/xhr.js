const { trusted } = require('event');
const { isCached, isPlainHeader, methodOf, respond } = require('http');
const { enumerate, expose, failure } = require('interface');
const { EventTarget, defineHandlers, dispatch, hears, runNow } = require('target');

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];

class XMLHttpRequest extends EventTarget {
  #state = UNSENT;
  #request;
  #answer;
  #timeout = 0;
  #type = '';

  get readyState() { return this.#state; }
  get status() { return this.#answer?.status ?? 0; }
  get statusText() { return this.#answer?.statusText ?? ''; }
  get responseType() { return this.#type; }
  set responseType(type) {
    const handled = ['', 'text', 'json'].includes(type) && this.#state < LOADING && this.#request?.async !== false;
    this.#type = handled ? type : host.unmodelled(`responseType ${type} at this point`);
  }

  get timeout() { return this.#timeout; }
  set timeout(delay) {
    if (this.#request?.sent && this.#state !== DONE || this.#request?.async === false) host.unmodelled('XMLHttpRequest.timeout at this point');
    this.#timeout = delay >>> 0;
  }

  get responseText() {
    if (this.#type === 'json') host.unmodelled("responseText with responseType 'json'");
    return this.#state >= LOADING ? this.#answer?.body ?? '' : '';
  }

  get response() {
    if (this.#type !== 'json') return this.responseText;
    try {
      return this.#state === DONE ? (this.#answer.json ??= JSON.parse(this.#answer.body)) : null;
    } catch {
      return null;
    }
  }

  getResponseHeader(name) { return this.#answer?.header(name) ?? null; }

  setRequestHeader(name, value) {
    this.#needOpened('setRequestHeader');
    if (!isPlainHeader([name, value])) host.unmodelled(`this value of the request header ${name}`);
  }

  open(method, address, ...rest) {
    this.#drop();
    this.#request = { method: methodOf(method), address: `${address}`, async: rest.length === 0 || !!rest[0] };
    if (!this.#request.async && (this.#timeout || this.#type)) host.unmodelled('a synchronous request with a timeout or a responseType');
    if (this.#state !== OPENED) runNow(this.#enter(OPENED));
  }

  send() {
    this.#needOpened('send');
    const request = this.#request;
    const { method, address } = request;
    const answer = respond(method, address);
    request.sent = true;
    if (!request.async) {
      host.block(address);
      this.#answer = answer;
      runNow(this.#finish('load'));
      return;
    }
    runNow(this.#progress('loadstart'));
    if (request.dropped) return;
    request.handle = host.request('XMLHttpRequest', address, isCached(method), this.#receiveHeaders(request, answer));
    if (this.#timeout) request.timer = host.post('network', 'XMLHttpRequest timeout', this.#fail('timeout'), this.#timeout);
  }

  abort() {
    if (this.#request?.sent && this.#state !== DONE && this.#state !== UNSENT) runNow(this.#fail('abort'));
    if (this.#state === DONE) [this.#state, this.#answer] = [UNSENT, undefined];
  }

  #needOpened(method) {
    if (this.#state === OPENED && !this.#request.sent) return;
    throw failure('InvalidStateError', `Failed to execute '${method}' on 'XMLHttpRequest': The object's state must be OPENED.`);
  }

  #drop() {
    this.#answer = undefined;
    if (!this.#request) return;
    this.#request.dropped = true;
    host.cancel(this.#request.handle);
    host.cancel(this.#request.timer);
  }

  #enter(state) {
    this.#state = state;
    return dispatch(this, trusted('Event', 'readystatechange'));
  }

  #progress(type) {
    const length = this.#answer?.length ?? 0;
    return dispatch(this, trusted('ProgressEvent', type, { lengthComputable: length > 0, loaded: length, total: length }));
  }

  * #receiveHeaders(request, answer) {
    this.#answer = answer;
    yield* this.#enter(HEADERS_RECEIVED);
    yield* this.#later(request, this.#receiveBody(request));
  }

  * #receiveBody(request) {
    if (this.#answer.body) {
      yield* this.#enter(LOADING);
      if (!request.dropped) yield* this.#progress('progress');
    }
    yield* this.#later(request, this.#finish('load'));
  }

  // The next part may come in a task of its own, which only a listener of the earlier parts could tell.
  * #later(request, steps) {
    if (request.dropped) return;
    if (hears(this, 'readystatechange') || hears(this, 'progress')) request.handle = host.receive('XMLHttpRequest', request.handle, steps, true);
    else yield* steps;
  }

  * #fail(type) {
    this.#drop();
    yield* this.#finish(type);
  }

  * #finish(type) {
    host.cancel(this.#request.timer);
    yield* this.#enter(DONE);
    if (type === 'load' && this.#state !== DONE) return;
    yield* this.#progress(type);
    yield* this.#progress('loadend');
  }
}
enumerate(XMLHttpRequest, { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE });
defineHandlers(XMLHttpRequest.prototype, ['onloadstart', 'onprogress', 'onabort', 'onerror', 'onload', 'ontimeout', 'onloadend']);
expose(XMLHttpRequest);

exports.XMLHttpRequest = XMLHttpRequest;
