// Sockets, pipes and TLS, and so http and fetch. To hold a read, the handle stops reading and the kernel queues what
// comes, so the order of the bytes and of their end cannot break.
const { binding, intercept, interceptPublic, onceFor } = require('./bindings');
const context = require('./context');
const { holdEvents } = require('./events');
const holds = require('./holds');
const { begin, holdFor, ran } = require('./operations');
const { watchAnswer } = require('./requests');

const WRITES = ['writev', 'writeBuffer', 'writeUtf8String', 'writeLatin1String', 'writeAsciiString', 'writeUcs2String'];

// A connection is shared by a TLS handle and the one below it. Its forget is set while its read is held.
const connections = new WeakMap();
const below = (handle) => handle._parent ?? handle;

function connectionOf(handle) {
  const key = below(handle);
  if (!connections.has(key)) connections.set(key, { origin: null, read: null, wanted: false, forget: null, closed: false });
  return connections.get(key);
}

// expect begins the next read. It is called when reading starts, after each read, and after a write, whose reply it is.
function expect(connection, origin) {
  const { reader } = connection;
  connection.origin = { ...origin, startsTest: false };
  connection.read = begin(reader.what, origin, {}, connection.read);
  if (connection.forget !== null || holdFor(connection.read, 'done') === undefined) return;
  const reopen = () => {
    connection.forget = null;
    if (connection.wanted && !connection.closed) connection.reader.start();
  };
  const keepsAlive = () => connection.wanted && below(reader.handle).hasRef?.() !== false;
  connection.forget = holds.hold(connection.read, 'done', reopen, { keepsAlive, callsBack: false });
  if (connection.forget !== null) reader.stop();
}

function arrive(handle) {
  const connection = connectionOf(handle);
  if (connection.read === null || connection.closed || connection.forget !== null) return;
  ran(connection.read);
  expect(connection, connection.origin);
}

function watchReads(prototype, what) {
  const { readStart, readStop } = prototype;
  intercept(prototype, 'readStart', (handle, _, real) => {
    const connection = connectionOf(handle);
    const isNew = connection.reader?.handle !== handle;
    connection.wanted = true;
    if (isNew) {
      connection.reader = { handle, what, start: () => readStart.call(handle), stop: () => readStop.call(handle) };
      const origin = context.projectOrigin();
      if (origin !== null) {
        context.beforeCallback(handle, () => arrive(handle));
        expect(connection, origin);
      }
    }
    return connection.forget === null ? real() : 0;
  });
  intercept(prototype, 'readStop', (handle, _, real) => {
    connectionOf(handle).wanted = false;
    return real();
  });
  for (const name of WRITES) {
    intercept(prototype, name, (handle, _, real) => {
      const connection = connectionOf(handle);
      if (connection.read !== null && !connection.closed) expect(connection, context.projectOrigin() ?? connection.origin);
      return real();
    });
  }
}

function close(handle, _, real) {
  const connection = connectionOf(handle);
  connection.closed = true;
  connection.forget?.();
  connection.forgetConnect?.();
  context.carry(handle);
  return real();
}

// Node itself keeps reads and writes waiting until a connection is made.
function connect(canStartLate) {
  return (handle, [request], real) => {
    const origin = context.projectOrigin();
    if (origin === null) return real();
    const connection = connectionOf(handle);
    const operation = begin('net.connect', origin, { canStartLate });
    watchAnswer(operation, request, 'oncomplete', { options: { keepsAlive: () => !connection.closed && handle.hasRef() } });
    const go = () => {
      const status = real();
      if (status === 0) holds.launched(operation);
      return status;
    };
    const late = () => {
      const status = connection.closed ? 0 : go();
      if (status !== 0) holds.soon(() => request.oncomplete(status, handle, request, false, false));
    };
    connection.forgetConnect = holds.hold(operation, 'start', late, { keepsAlive: () => handle.hasRef() });
    return connection.forgetConnect === null ? go() : 0;
  };
}

function listen(handle, _, real) {
  // A connection that was never accepted goes with its server.
  holdEvents('net.accept', handle, 'onconnection', () => connectionOf(handle).closed, (_status, client) => client?.close());
  return real();
}

// A handshake and a client's parser call back from within their socket's callback, whose context they must keep.
const withinAnother = () => {};

function watchSockets() {
  const { TCP } = binding('tcp_wrap');
  const { Pipe } = binding('pipe_wrap');
  for (const [{ prototype }, what] of [[TCP, 'socket.read'], [Pipe, 'pipe.read']]) {
    watchReads(prototype, what);
    intercept(prototype, 'close', close);
    intercept(prototype, 'listen', listen);
    // A pipe connects within the call, so that cannot be late.
    for (const name of ['connect', 'connect6']) intercept(prototype, name, connect(prototype === TCP.prototype));
  }
  context.onInit(['TLSWRAP', 'TCPWRAP', 'PIPEWRAP'], (resource, type) => {
    // An agent gives a socket that it reuses a new resource, which points to the handle.
    const { handle } = resource;
    if (handle !== undefined) {
      context.beforeCallback(resource, () => arrive(handle));
    } else if (type === 'TLSWRAP') {
      context.beforeCallback(resource, withinAnother);
      onceFor(resource, (prototype) => watchReads(prototype, 'tls.read'));
    }
  });
  // A server's parser reads its socket natively.
  context.onInit(['HTTPINCOMINGMESSAGE'], (resource) => {
    const handle = resource.socket?._handle;
    if (handle) context.beforeCallback(resource, () => arrive(handle));
  });
  context.onInit(['HTTPCLIENTREQUEST'], (resource) => context.beforeCallback(resource, withinAnother));
  if (Object.getOwnPropertyDescriptor(globalThis, 'fetch')?.value) {
    interceptPublic(globalThis, 'fetch', (_receiver, _args, real) => {
      context.noteFetch();
      return real();
    });
  }
}

module.exports = { watchSockets };
