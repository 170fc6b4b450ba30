// Sends each read of a declared slow file to a FIFO of its own, which is fed after the declared time.
const fs = require('fs');
const path = require('path');
const settings = require('./settings');
const { wrap } = require('./wrap');

function absolute(name) {
  if (typeof name === 'string' || Buffer.isBuffer(name)) return path.resolve(String(name));
  return name && name.protocol === 'file:' ? require('url').fileURLToPath(name) : '';
}

function redirect(folder) {
  const { existsSync, writeSync } = fs;
  const requests = fs.openSync(path.join(folder, 'requests'), 'w');
  const here = path.dirname(process.argv[1]);
  let reads = 0;

  function fifoFor(name) {
    const wanted = absolute(name);
    // A saved script may run a copy of the program from another folder.
    const atHome = wanted.replace(here, () => path.dirname(settings.main));
    const index = settings.slowFiles.findIndex((file) => file.paths.includes(wanted) || file.paths.includes(atHome));
    if (index < 0) return name;
    const fifo = path.join(folder, `read-${reads}`);
    writeSync(requests, `${index}\n`);
    // The first few are made beforehand, and each request makes one more.
    if (reads++ >= settings.fifosAhead) while (!existsSync(fifo));
    return fifo;
  }

  const redirected = (real) => function (name, ...rest) {
    return Reflect.apply(real, this, [fifoFor(name), ...rest]);
  };
  wrap(fs, 'readFile', redirected);
  wrap(fs, 'readFileSync', redirected);
  if (settings.mentions.promises) wrap(fs.promises, 'readFile', redirected);
  // Compiling these on the first read would delay it.
  fifoFor('');
  writeSync(requests, '');
}

module.exports = { redirect };
