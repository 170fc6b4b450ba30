const { LineReader, ASK } = require('internal/line_reader');

class Interface extends LineReader {
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (typeof answer === 'function') this[ASK](query, options, answer);
  }
}

module.exports = { Interface, createInterface: (...args) => new Interface(...args) };
host.lazy(module.exports, 'promises', () => require('readline/promises'), true);
