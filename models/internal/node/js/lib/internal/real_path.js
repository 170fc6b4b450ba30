// fs.realpath with a callback, which Node writes in JavaScript: an lstat for each part of the path, and a tick after each.
// See realpath in https://github.com/nodejs/node/blob/v20.20.2/lib/fs.js

const { locate } = require('internal/file_system');

module.exports = (lstat, given, callback) => {
  const names = locate(given).path.split('/').filter(Boolean);
  let reached = '';
  function next() {
    if (names.length === 0) {
      callback(null, reached || '/');
      return;
    }
    reached += `/${names.shift()}`;
    lstat(reached, (error, stats) => {
      if (error) callback(error);
      else if (stats.isSymbolicLink()) host.unmodelled('fs.realpath with a callback, through a link');
      else process.nextTick(next);
    });
  }
  process.nextTick(next);
};
