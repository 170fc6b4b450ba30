const { LineReader, ASK } = require('internal/line_reader');

class Interface extends LineReader {
  question(query, options) {
    return new Promise((resolve) => this[ASK](query, options, resolve));
  }
}

module.exports = { Interface, createInterface: (...args) => new Interface(...args) };
