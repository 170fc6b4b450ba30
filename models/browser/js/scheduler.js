const { AbortController, AbortSignal, onAbort } = require('abort');
const { trusted } = require('event');
const { expose, failure } = require('interface');
const { defineHandlers, dispatch, runNow } = require('target');

const { Promise } = host;
const priorities = ['user-blocking', 'user-visible', 'background'];
let stateOf;

function checked(priority) {
  if (!priorities.includes(priority)) host.unmodelled(`the task priority ${String(priority)}`);
  return priority;
}

class TaskSignal extends AbortSignal {
  #state = {};

  static { stateOf = (signal) => signal.#state; }
  static any() { host.unmodelled('TaskSignal.any'); }

  get priority() { return this.#state.priority; }
}
defineHandlers(TaskSignal.prototype, ['onprioritychange']);

class TaskController extends AbortController {
  #signal = new TaskSignal();

  constructor({ priority = 'user-visible' } = {}) {
    super();
    Object.assign(stateOf(this.#signal), { priority: checked(priority), group: host.newGroup(priority) });
  }

  get signal() { return this.#signal; }

  setPriority(priority) {
    const state = stateOf(this.#signal);
    const previousPriority = state.priority;
    if (state.changing) {
      throw failure('NotAllowedError', "Failed to execute 'setPriority' on 'TaskController': Cannot change priority when a prioritychange event is in progress.");
    }
    if (checked(priority) === previousPriority) return;
    Object.assign(state, { priority, changing: true });
    host.setPriority(state.group, priority);
    runNow(dispatch(this.#signal, trusted('TaskPriorityChangeEvent', 'prioritychange', { previousPriority })));
    state.changing = false;
  }
}

// Chrome hands a task's priority and signal down through every await. The model follows them
// through microtasks and yields only, so it keeps the promises of tasks that may be awaiting more.
let awaiting = [];
// A handler that such a task gives to a promise keeps its context too, and may run at any time.
let leftHandlers = false;

function mayHaveLostContext() {
  awaiting = awaiting.filter(({ result }) => host.promiseState(result)[0] === 0);
  return leftHandlers || awaiting.some((task) => task.yields === 0);
}

// Once a task's own work is over, what runs in its microtasks was registered elsewhere.
function runsForeignHandlers({ result, queuedNothing }) {
  const [state] = host.promiseState(result);
  return state > 0 || (state < 0 && queuedNothing);
}

function cancelOnAbort(signal, handle, reject) {
  if (!signal) return;
  onAbort(signal, (reason) => {
    host.cancel(handle);
    reject(reason);
  });
}

class Scheduler {
  postTask(callback, options) {
    const { priority, signal, delay = 0 } = options ?? {};
    if (typeof callback !== 'function' || !(delay >= 0)) host.unmodelled('postTask with invalid arguments');
    if (signal?.aborted) {
      host.postTask();
      return Promise.reject(signal.reason);
    }
    const group = priority === undefined && signal instanceof TaskSignal ? stateOf(signal).group : checked(priority ?? 'user-visible');
    const context = { signal, yields: 0, special: Boolean(signal) || group !== 'user-visible' };
    return new Promise((resolve, reject) => {
      let settle = resolve;
      const run = () => {
        try {
          context.result = callback();
          context.queuedNothing = !/\.(then|catch|finally)\(|await|queueMicrotask/.test(`${callback}`);
          if (context.special) {
            awaiting.push(context);
            leftHandlers ||= /\.(then|catch|finally)\(/.test(`${callback}`);
          }
        } catch (error) {
          [settle, context.result] = [reject, error];
        }
      };
      cancelOnAbort(signal, host.postTask(run, () => settle(context.result), group, Math.trunc(delay), context), reject);
    });
  }

  yield() {
    const context = host.currentTask();
    if (!context && mayHaveLostContext()) host.unmodelled('scheduler.yield while a prioritised task awaits something else');
    if (context && runsForeignHandlers(context) && (context.special || mayHaveLostContext())) {
      host.unmodelled('scheduler.yield in a handler of a prioritised task');
    }
    const { signal } = context ?? {};
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (context) context.yields++;
    return new Promise((resolve, reject) => {
      const resume = () => {
        if (context) context.yields--;
        resolve();
      };
      cancelOnAbort(signal, host.resume(resume), reject);
    });
  }
}
expose(TaskSignal, TaskController, Scheduler);

Object.assign(exports, { scheduler: new Scheduler(), TaskController, TaskSignal });
