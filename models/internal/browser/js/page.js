// The events of the page itself: errors, rejections and loading.

const { stateOf, trusted, unknown } = require('event');
const { standIn } = require('interface');
const { dispatch, runNow } = require('target');

const { Promise } = host;
const window = globalThis;
let reporting = false;

function describe(error) {
  try {
    return String(error);
  } catch {
    return 'exception';
  }
}

// An error in an error listener is not reported to the listeners again.
function report(error) {
  const message = `Uncaught ${describe(error)}`;
  const event = trusted('ErrorEvent', 'error', { cancelable: true, message, error, filename: unknown, lineno: unknown, colno: unknown });
  if (!reporting) {
    reporting = true;
    runNow(dispatch(window, event));
    reporting = false;
  }
  if (!event.defaultPrevented) host.uncaught(message);
}

function errorArguments(event) {
  const place = ['filename', 'lineno', 'colno']
    .map((field) => (stateOf(event).init[field] === unknown ? standIn(`ErrorEvent.${field}`) : event[field]));
  return [event.message, ...place, event.error];
}

function* unhandledRejection(promise, reason) {
  const event = trusted('PromiseRejectionEvent', 'unhandledrejection', { cancelable: true, promise, reason });
  yield* dispatch(window, event);
  if (!event.defaultPrevented) host.uncaught(`Uncaught (in promise) ${describe(reason)}`);
}

const rejectionHandled = (promise, reason) => dispatch(window, trusted('PromiseRejectionEvent', 'rejectionhandled', { promise, reason }));

const readyStateChanged = () => (host.hasDocument ? dispatch(window.document, trusted('Event', 'readystatechange')) : [].values());

function contentLoaded() {
  if (!host.hasDocument && !require('target').hears(window, 'DOMContentLoaded')) return [].values();
  return dispatch(window.document, trusted('Event', 'DOMContentLoaded', { bubbles: true }));
}

function* loaded() {
  const { hears } = require('target');
  if (hears(window, 'load')) yield* dispatch(window, trusted('Event', 'load'), window.document);
  if (hears(window, 'pageshow')) yield* dispatch(window, trusted('PageTransitionEvent', 'pageshow'), window.document);
}

const elementLoaded = (index, succeeded) => dispatch(require('document').parsed[index], trusted('Event', succeeded ? 'load' : 'error'));

const bareSpecifier = (specifier) =>
  new TypeError(`Failed to resolve module specifier "${specifier}". Relative references must start with either "/", "./", or "../".`);

// The message of a failed import names the page's host, which differs from trial to trial.
function unfetched() {
  return Object.defineProperty(new TypeError(), 'message', { get: () => host.unmodelled('the message of a failed import()') });
}

function importModule(referrer, specifier) {
  return new Promise((resolve, reject) => {
    function* run(name) {
      let done;
      yield () => {
        try {
          done = host.runModule(name);
          done.catch(() => {});
        } catch (error) {
          reject(error || unfetched());
        }
      };
      yield () => done?.then(() => resolve(host.namespace(name)), reject);
    }
    try {
      host.importModule(referrer, `${specifier}`, run);
    } catch {
      reject(new TypeError(`Failed to resolve module specifier '${specifier}'`));
    }
  });
}

Object.assign(exports, {
  report, errorArguments, unhandledRejection, rejectionHandled,
  readyStateChanged, contentLoaded, loaded, elementLoaded, bareSpecifier, importModule,
});
