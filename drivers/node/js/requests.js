// Names each thread-pool request after the callback or request that made it, so that it has the
// same name in every run, and notes its continuation: what ran when it ended.
// continuations.go uses those to place it in the next attempt's schedule.
const settings = require('./settings');

class RequestLog {
  constructor() {
    this.continuations = {};
    this.marks = 0;
    this.scriptMarks = undefined;
    this.enter('script');
  }

  // owner is the File call that the scope's requests belong to.
  enter(name, owner, continuation) {
    this.scope = { name, owner, continuation, requests: 0, marks: 0 };
  }

  endTask() {
    if (this.scriptMarks === undefined && this.scriptHasRun()) this.scriptMarks = this.marks;
  }

  // Until an ES module has made a mark, a request may be Node's own, reading that module.
  scriptHasRun() {
    return !settings.module || this.marks > 0;
  }

  submitted(request) {
    const { scope } = this;
    Object.assign(request, { name: `${scope.name}/${scope.requests++}`, owner: scope.owner, own: this.scriptHasRun() });
    if (scope.continuation !== undefined && scope.marks === 0) scope.continuation.noticed = false;
  }

  completing({ name, owner, own }) {
    if (owner === undefined) this.continuations[name] = { noticed: own, from: this.scriptMarks };
    this.enter(name, owner, this.continuations[name]);
  }

  marked(armedKind) {
    const { continuation } = this.scope;
    if (continuation !== undefined && this.scope.marks === 0 && this.scriptMarks !== undefined) {
      Object.assign(continuation, { noticed: true, arms: armedKind });
    }
    this.scope.marks++;
    this.marks++;
  }

  printed(text) {
    const { continuation, marks } = this.scope;
    if (continuation !== undefined && continuation.text === undefined) Object.assign(continuation, { text, marks });
  }
}

module.exports = { RequestLog };
