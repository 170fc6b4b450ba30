// Streams in the style of Node 0.8, which only emit 'data' and 'end'.

const { lifeOf } = require('internal/streams/lifecycle');
const { listenFirst } = require('internal/streams/pipe');

function pipe(source, destination, options) {
  const undo = [];
  let ended = false;

  function listen(emitter, type, listener, first = false) {
    if (first) listenFirst(emitter, type, listener);
    else emitter.on(type, listener);
    undo.push(() => emitter.removeListener(type, listener));
  }

  const disconnect = () => undo.forEach((remove) => remove());
  const endWith = (end) => () => {
    if (ended) return;
    ended = true;
    end();
  };

  function failed(error) {
    disconnect();
    if (!this._events?.error) this.emit('error', error);
  }

  listen(source, 'data', (chunk) => { if (destination.writable && destination.write(chunk) === false) source.pause?.(); });
  listen(destination, 'drain', () => { if (source.readable) source.resume?.(); });
  if (!destination._isStdio && options?.end !== false) {
    listen(source, 'end', endWith(() => destination.end()));
    listen(source, 'close', endWith(() => destination.destroy?.()));
  }
  listen(source, 'error', failed, true);
  listen(destination, 'error', failed, true);
  listen(source, 'end', disconnect);
  listen(source, 'close', disconnect);
  listen(destination, 'close', disconnect);
  destination.emit('pipe', source);
  return destination;
}

// Makes an old stream the source of a Readable, which also takes on its methods.
function wrap(readable, old) {
  let paused = false;
  old.on('data', (chunk) => {
    if (readable.push(chunk) || !old.pause) return;
    paused = true;
    old.pause();
  });
  old.on('end', () => { readable.push(null); });
  old.on('error', (error) => lifeOf(readable).fail(error));
  for (const type of ['close', 'destroy']) old.on(type, () => { readable.destroy(); });
  readable._read = () => {
    if (!paused || !old.resume) return;
    paused = false;
    old.resume();
  };
  for (const key of Object.keys(old).slice(1)) {
    if (readable[key] === undefined && typeof old[key] === 'function') readable[key] = old[key].bind(old);
  }
  return readable;
}

module.exports = { pipe, wrap };
