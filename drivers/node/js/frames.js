// Keeps the probe's own frames out of the stack traces that a program reads.
const { toString } = Error.prototype;

// Node before 20.12 has no formatter here to pass the frames on to. Its own errors show their code.
function format(error, frames) {
  const coded = Object.getOwnPropertySymbols(error).some((symbol) => String(symbol) === 'Symbol(kIsNodeError)');
  return [coded ? `${error.name} [${error.code}]: ${error.message}` : toString.call(error), ...frames].join('\n    at ');
}

function hide() {
  const prepare = Error.prepareStackTrace || format;
  Object.defineProperty(Error, 'prepareStackTrace', {
    value: (error, frames) => prepare(error, frames.filter((frame) => frame.getFileName() !== __filename)),
    writable: true,
    configurable: true,
  });
}

module.exports = { hide };
