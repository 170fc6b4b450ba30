// readable.pipe and readable.unpipe.

const { lifeOf } = require('internal/streams/lifecycle');

// Emitters from old packages have no prependListener.
function listenFirst(emitter, type, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(type, listener);
  else if (emitter._events?.[type]) emitter._events[type] = [listener, emitter._events[type]].flat();
  else emitter.on(type, listener);
}

function pipe(source, destination, options) {
  const side = source._readableState;
  const undo = [];
  let connected = true;
  let watchingDrain = false;

  function listen(emitter, method, type, listener) {
    if (method === 'prependListener') listenFirst(emitter, type, listener);
    else emitter[method](type, listener);
    undo.push(() => emitter.removeListener(type, listener));
  }

  function drained() {
    side.congested.delete(destination);
    if (side.congested.size === 0 && side.hasDataListener) source.resume();
  }

  function holdBack() {
    if (connected && side.pipes.includes(destination)) {
      side.multiAwaitDrain = side.pipes.length > 1;
      if (!side.multiAwaitDrain) side.congested.clear();
      side.congested.add(destination);
    }
    if (connected) source.pause();
    if (!watchingDrain) listen(destination, 'on', 'drain', drained);
    watchingDrain = true;
  }

  function forward(chunk) {
    try {
      if (destination.write(chunk) === false) holdBack();
    } catch (error) {
      if (!host.has('pipeCatchesWriteErrors')) throw error;
      destination.destroy(error);
    }
  }

  function unpiped(from, notice) {
    if (from !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    connected = false;
    undo.forEach((remove) => remove());
    // The source must not wait for a drain that it can no longer hear.
    const waiting = side.congested.size > 0 || side.multiAwaitDrain;
    if (watchingDrain && waiting && (host.has('unpipeAlwaysResumes') || destination._writableState?.needDrain !== false)) drained();
  }

  const disconnect = () => source.unpipe(destination);

  function failed(error) {
    disconnect();
    destination.removeListener('error', failed);
    if (destination.listenerCount('error') > 0) return;
    const life = lifeOf(destination);
    if (life && !life.errorEmitted) life.fail(error);
    else destination.emit('error', error);
  }

  side.multiAwaitDrain ||= side.pipes.length > 0;
  side.pipes.push(destination);
  const staysOpen = options?.end === false || destination === process.stdout || destination === process.stderr;
  const ended = staysOpen ? disconnect : () => destination.end();
  if (side.endEmitted) process.nextTick(ended);
  else listen(source, 'once', 'end', ended);
  listen(destination, 'on', 'unpipe', unpiped);
  listen(source, 'on', 'data', forward);
  listen(destination, 'prependListener', 'error', failed);
  listen(destination, 'once', 'close', disconnect);
  listen(destination, 'once', 'finish', disconnect);
  destination.emit('pipe', source);
  if (destination.writableNeedDrain === true) holdBack();
  else if (!side.flowing) source.resume();
  return destination;
}

function unpipe(source, destination) {
  const { pipes } = source._readableState;
  if (destination ? !pipes.includes(destination) : pipes.length === 0) return source;
  const leaving = destination ? pipes.splice(pipes.indexOf(destination), 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const each of leaving) each.emit('unpipe', source, { hasUnpiped: false });
  return source;
}

module.exports = { listenFirst, pipe, unpipe };
