// process.stdout and process.stderr. On a pipe their writes are synchronous.

const { Writable } = require('stream');

// Whether later output is seen depends on what stdout is: a pipe loses it, and a file does not.
function refuseOutput() {
  const { write } = host;
  host.log = () => host.unmodelled('printing after process.stdout has ended');
  host.write = (fd, text) => (fd === 1 ? host.log() : write(fd, text));
}

module.exports = (fd) => {
  const stream = new Writable({
    decodeStrings: false,
    write(chunk, encoding, done) {
      host.write(fd, typeof chunk === 'string' ? chunk : chunk.toString());
      done();
    },
    // libuv shuts a pipe down as it does a socket.
    final(done) {
      const id = host.socket('open');
      host.socket('own', id, () => done());
      host.socket('shutdown', id);
      if (fd === 1) refuseOutput();
    },
    destroy(error, done) {
      done(error);
      stream._undestroy();
    },
  });
  return host.complete(host.lacks(Object.assign(stream, { fd, _isStdio: true }), 'process.stdout', ['cork']), fd === 1 ? 'process.stdout' : 'process.stderr');
};
