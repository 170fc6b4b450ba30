// A request has one answer. Holding its start makes its effect late; holding it when done makes only the news late.
const context = require('./context');
const holds = require('./holds');
const { log } = require('./record');
const { begin, ran } = require('./operations');

const RealPromise = Promise;
const { then } = Promise.prototype;
const IN_POOL = { inPool: true };

// finish delivers an answer, now or after a hold.
function finish(operation, deliver, options = IN_POOL) {
  holds.ended(operation);
  const go = () => {
    ran(operation);
    deliver();
  };
  if (holds.hold(operation, 'done', go, options) === null) go();
}

// All stat results of a thread arrive in one array, which the next would overwrite.
const keep = (value) => (value instanceof Float64Array || value instanceof BigInt64Array ? value.slice() : value);

// watchAnswer wraps the function that the binding will call on a request.
function watchAnswer(operation, request, field, { options, onAnswer } = {}) {
  const callback = request[field];
  request[field] = function (...args) {
    const answer = args.map(keep);
    operation.failed = Boolean(answer[0]);
    onAnswer?.(answer[1]);
    finish(operation, () => Reflect.apply(callback, this, answer), options);
  };
}

// start makes the native call, now or after a hold. It returns what the call does, or undefined when it is held.
function start(operation, { canStartLate }, call, fail) {
  const go = () => {
    const result = call();
    holds.started(operation);
    return result;
  };
  const late = () => {
    try {
      go();
    } catch (error) {
      // The binding refused its arguments, which the caller would have heard at once. This run proves nothing.
      log({ event: 'spoiled', id: operation.id });
      holds.soon(() => fail(error));
    }
  };
  return canStartLate && holds.hold(operation, 'start', late, IN_POOL) !== null ? undefined : go();
}

// withCallback watches a call that answers through request[field].
function withCallback(what, facts, request, field, call, onAnswer) {
  const origin = context.projectOrigin();
  if (origin === null) {
    context.disown(request);
    return call();
  }
  const operation = begin(what, origin, facts);
  watchAnswer(operation, request, field, { onAnswer });
  return start(operation, facts, call, (error) => request[field](error));
}

// withPromise watches a call that returns a promise.
function withPromise(what, facts, call, onAnswer) {
  const origin = context.projectOrigin();
  if (origin === null) return call();
  const operation = begin(what, origin, facts);
  let resolve, reject;
  const answer = new RealPromise((...settle) => ([resolve, reject] = settle));
  const onValue = (value) => {
    onAnswer?.(value);
    finish(operation, () => resolve(value));
  };
  const onError = (error) => {
    operation.failed = true;
    finish(operation, () => reject(error));
  };
  start(operation, facts, () => Reflect.apply(then, call(), [onValue, onError]), reject);
  return answer;
}

module.exports = { finish, watchAnswer, withCallback, withPromise };
