const { AbortController, AbortSignal, createSignal, isSignal, onAbort, setSignal } = require('abort');
const { trusted } = require('event');
const { dictionary, expose, failure } = require('interface');
const { defineHandlers, dispatch, runNow } = require('target');

const { Promise } = host;
const priorities = ['user-blocking', 'user-visible', 'background'];
const states = new WeakMap();
const stateOf = (signal) => states.get(signal);

function checked(priority) {
  if (!priorities.includes(priority)) host.unmodelled(`the task priority ${String(priority)}`);
  return priority;
}

class TaskSignal extends AbortSignal {
  static any() { host.unmodelled('TaskSignal.any'); }

  get priority() { return stateOf(this).priority; }
}
defineHandlers(TaskSignal.prototype, ['onprioritychange']);

class TaskController extends AbortController {
  #signal = createSignal(TaskSignal);

  constructor(options) {
    super();
    const { priority = 'user-visible' } = dictionary(options, 'TaskController');
    states.set(this.#signal, { priority: checked(priority), group: host.newGroup(priority) });
    setSignal(this, this.#signal);
  }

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

function cancelOnAbort(signal, handle, reject) {
  if (!signal) return;
  onAbort(signal, (reason) => {
    host.cancel(handle);
    reject(reason);
  });
}

class Scheduler {
  postTask(callback, options) {
    const { delay = 0, priority, signal } = dictionary(options, 'postTask');
    if (typeof callback !== 'function' || !(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER) || signal !== undefined && !isSignal(signal)) {
      host.unmodelled('postTask with invalid arguments');
    }
    if (signal?.aborted) {
      host.postTask();
      return Promise.reject(signal.reason);
    }
    const group = priority === undefined && signal instanceof TaskSignal ? stateOf(signal).group : checked(priority === undefined ? 'user-visible' : priority);
    return new Promise((resolve, reject) => {
      let settle = resolve;
      let result;
      const run = () => {
        try {
          result = callback();
        } catch (error) {
          [settle, result] = [reject, error];
        }
      };
      cancelOnAbort(signal, host.postTask(run, () => settle(result), group, Math.trunc(delay), signal), reject);
    });
  }

  yield() {
    if (!host.has('awaitKeepsContext')) host.unmodelled('scheduler.yield under a computed name');
    const signal = host.currentSignal();
    if (signal?.aborted) return Promise.reject(signal.reason);
    return new Promise((resolve, reject) => cancelOnAbort(signal, host.resume(resolve), reject));
  }
}
expose(TaskSignal, TaskController, Scheduler);

Object.assign(exports, { scheduler: new Scheduler(), TaskController, TaskSignal });
