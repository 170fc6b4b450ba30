// TCP servers and clients on a virtual loopback interface.

const EventEmitter = require('events');
const { coded } = require('internal/errors');
const { addressInUse, checkOptions, checkPort, familyOf, lookUp, parseArguments } = require('internal/net/addresses');

const DEFAULT_BACKLOG = 511;
const OPTIONS = ['allowHalfOpen', 'pauseOnConnect', 'noDelay', 'keepAlive', 'keepAliveInitialDelay', 'highWaterMark'];

class Server extends EventEmitter {
  #id;
  #place = null;
  #options;
  #connections = 0;
  #refed = true;
  // Tells a lookup that the server has been closed meanwhile.
  #attempt = 0;

  constructor(...args) {
    super();
    const listener = args.find((arg) => typeof arg === 'function');
    this.#options = typeof args[0] === 'object' ? args[0] ?? {} : {};
    checkOptions(this.#options, 'net.createServer', OPTIONS);
    if (listener) this.on('connection', listener);
  }

  listen(...args) {
    const [options, callback] = parseArguments(args);
    checkOptions(options, 'server.listen', ['port', 'host', 'backlog', 'exclusive']);
    if (this.listening) throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    if (callback) this.once('listening', callback);
    const port = checkPort(options.port ?? 0, 'options.port');
    const backlog = options.backlog || args.slice(1).find((arg) => typeof arg === 'number') || DEFAULT_BACKLOG;
    const attempt = ++this.#attempt;
    if (options.host) lookUp(options.host, (address) => attempt === this.#attempt && this.#bind(address, port, backlog));
    else this.#bind('::', port, backlog);
    return this;
  }

  #bind(address, port, backlog) {
    const id = host.socket('open');
    host.socket('own', id, (event, accepted) => event === 'connection' && this.#accept(accepted));
    if (!host.socket('listen', id, address, port, backlog)) {
      host.socket('close', id);
      process.nextTick(() => this.emit('error', addressInUse(address, port)));
      return;
    }
    this.#id = id;
    this.#place = { address, family: familyOf(address), port: host.socket('port', id) };
    this.#setRef(this.#refed);
    process.nextTick(() => this.listening && this.emit('listening'));
  }

  #accept(id) {
    if (this.#connections >= this.maxConnections) host.unmodelled('a connection beyond maxConnections');
    const socket = require('internal/net/socket').accept(id, this.#options, () => {
      this.#connections--;
      this.#closeIfDrained();
    });
    const { address, family, port } = this.#place;
    const shown = { '::': '::ffff:127.0.0.1', '0.0.0.0': '127.0.0.1' }[address] ?? address;
    Object.assign(socket, { server: this, localAddress: shown, localPort: port, remoteAddress: shown, remoteFamily: family, remotePort: host.socket('port', id) });
    this.#connections++;
    this.emit('connection', socket);
  }

  close(callback) {
    this.#attempt++;
    const notRunning = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this.listening ? callback : notRunning);
    if (this.listening) host.socket('close', this.#id);
    this.#place = null;
    this.#closeIfDrained();
    return this;
  }

  #closeIfDrained() {
    if (!this.listening && this.#connections === 0) process.nextTick(() => this.emit('close'));
  }

  #setRef(refed) {
    this.#refed = refed;
    if (this.listening) host.socket('ref', this.#id, refed);
    return this;
  }

  getConnections(callback) {
    process.nextTick(callback, null, this.#connections);
    return this;
  }

  get listening() { return this.#place !== null; }
  address() { return this.#place && { ...this.#place }; }
  ref() { return this.#setRef(true); }
  unref() { return this.#setRef(false); }
  [Symbol.for('nodejs.util.inspect.custom')]() { host.unmodelled('printing a Server'); }
}

function connect(...args) {
  const [options] = parseArguments([...args]);
  const socket = new exports.Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

Object.assign(exports, { Server, connect, createConnection: connect, createServer: (...args) => new Server(...args) });
host.lazy(exports, 'Socket', () => require('internal/net/socket').Socket, true);
