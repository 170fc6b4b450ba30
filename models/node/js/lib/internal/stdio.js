// process.stdout and process.stderr. On a pipe their writes are synchronous.

const { Writable } = require('stream');

module.exports = (fd) => {
  const stream = new Writable({
    decodeStrings: false,
    write(chunk, encoding, done) {
      host.write(fd, typeof chunk === 'string' ? chunk : chunk.toString());
      done();
    },
  });
  return host.lacks(Object.assign(stream, { fd, _isStdio: true }), 'process.stdout', ['end', 'destroy', 'cork']);
};
