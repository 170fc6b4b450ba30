// Follows a schedule by spending time. It is a delay injector: it never runs, skips or moves a callback.
const { DeferredRequests } = require('./deferred');
const { RequestLog } = require('./requests');
const { Op, Kind, now } = require('./record');
const { stackOf } = require('./sites');
const { restUntil, waitUntil } = require('./stalls');

const { nextTick } = process;
const afterMicrotask = Promise.prototype.then.bind(Promise.resolve());
const KINDS = Object.keys(Kind);
const isTimer = (step) => step.kind === 'timer' || step.kind === 'sleep';
const opName = (op) => ['arm', 'enter', 'leave', 'print'][op] || 'arm';

class Replay {
  // Each step is a mark: { op, kind, index, at }. positions gives the step that follows each named request.
  constructor({ steps, positions, tactic }) {
    Object.assign(this, { steps, positions, tactic });
    this.position = 0;
    this.lost = false;
    this.preparing = false;
    // zero is the real millisecond that stands for the schedule's 0.
    this.zero = Math.floor(now());
    this.counts = KINDS.map(() => 0);
    this.deferred = new DeferredRequests(this);
    this.requestLog = new RequestLog();
    this.requestSteps = new Set(Object.values(positions));
    this.filePositions = new Map();
    steps.forEach((step, position) => step.op === 'enter' && step.kind === 'file' && this.filePositions.set(step.index, position));
  }

  submit(request) {
    this.requestLog.submitted(request);
    this.deferred.submit(request);
    this.prepareSoon();
  }

  completing(request) {
    this.deferred.running--;
    this.requestLog.completing(request);
    this.prepareSoon();
  }

  positionOf({ name, owner, last }) {
    if (owner === undefined) return this.positions[name];
    return last ? this.filePositions.get(owner.index) : undefined;
  }

  hasTaskBetween(first, last) {
    for (let position = Math.floor(first) + 1; position < last; position++) {
      if (this.steps[position].op === 'enter' || this.requestSteps.has(position)) return true;
    }
    return false;
  }

  timeLeft() {
    return this.steps.length === 0 ? 0 : Math.max(this.zero + this.steps[this.steps.length - 1].at - Math.floor(now()), 0);
  }

  abandon() {
    this.lost = true;
    this.deferred.releaseAll();
  }

  // expects says whether a mark is the next step. Calls that Node itself makes are no steps.
  expects(op, call) {
    if (op === Op.arm && stackOf(call.site) !== undefined) call.index = this.counts[call.kind];
    const step = this.steps[this.position];
    if (this.lost || step === undefined || (op !== Op.print && call.index === undefined)) return false;
    return step.op === opName(op) && (op === Op.print || (step.kind === KINDS[call.kind] && step.index === call.index));
  }

  before(op, call) {
    call.expected = this.expects(op, call);
    if (call.expected) {
      const step = this.steps[this.position];
      if (this.position === 0) this.zero = Math.floor(now()) - step.at;
      if (this.tactic.align && step.op === 'arm' && isTimer(step)) this.align(step);
      waitUntil(this.zero + step.at);
    }
    if (call.index === undefined) return;
    const { scope } = this.requestLog;
    if (op === Op.arm && call.kind === Kind.file) {
      call.outerOwner = scope.owner;
      scope.owner = call;
    } else if (op === Op.enter && call.kind === Kind.file) {
      scope.owner = undefined;
    } else if (op === Op.enter) {
      this.requestLog.enter(KINDS[call.kind] + call.index);
    }
  }

  after(op, call, threw) {
    if (op === Op.arm && call.index !== undefined) {
      if (call.kind === Kind.file) this.requestLog.scope.owner = call.outerOwner;
      if (!threw) this.counts[call.kind]++;
    }
    if (threw) return;
    if (call.index !== undefined || op === Op.print) this.requestLog.marked(opName(op) === 'arm' ? KINDS[call.kind] : '');
    if (call.expected) {
      this.position++;
      this.prepareSoon();
    } else if (call.index !== undefined && !this.lost) {
      this.abandon();
    }
  }

  // align starts a timer at the very start of a millisecond, which leaves the most time before the next.
  // That moves the schedule against the timers already set, so it needs slack before the first of those.
  align(step) {
    if (step.slack < this.tactic.slack) return;
    const isFree = step.slack === undefined;
    for (let tries = isFree ? 5 : 1; tries > 0; tries--) {
      waitUntil(this.zero + step.at);
      if (now() < this.zero + step.at + (isFree ? 0.05 : 0.4)) return;
      this.zero = Math.ceil(now()) - step.at;
    }
  }

  // A tick that a microtask queues runs once all the microtasks have, when the task is as good as over.
  prepareSoon() {
    if (this.preparing) return;
    this.preparing = true;
    afterMicrotask(() => nextTick(() => {
      this.preparing = false;
      this.prepare();
    }));
  }

  // prepare makes the next step ready before the loop looks for work.
  prepare() {
    const { deferred, tactic } = this;
    this.requestLog.endTask();
    if (this.lost) return;
    const step = this.steps[this.position] || {};
    // With an immediate or a timer waiting, poll will not wait for a request.
    const urgent = step.immediates > 0 || step.slack <= 0;
    deferred.release(urgent);
    if (deferred.running > 0 && urgent) restUntil(deferred.doneBy);
    const timerIsNext = step.op === 'enter' && isTimer(step);
    if (timerIsNext && (step.immediates > 0 || (deferred.running === 0 && tactic.eager))) waitUntil(this.zero + step.at);
  }
}

module.exports = { Replay };
