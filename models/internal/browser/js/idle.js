exports.IdleDeadline = class IdleDeadline {
  #timedOut;
  #began;

  constructor(timedOut) {
    this.#timedOut = timedOut;
    this.#began = host.elapsed();
  }

  get didTimeout() { return this.#timedOut; }
  get [Symbol.toStringTag]() { return 'IdleDeadline'; }

  timeRemaining() { return host.timeRemaining(host.elapsed() - this.#began); }
};
