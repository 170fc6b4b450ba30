// An error prints its header, then its own properties after the frames.
const { inspect } = require('node:util');
const show = (error) => console.log(inspect(error).replace(/\n +at .*?( \{)?$/gm, '$1'));
class HttpError extends Error {
  constructor(status) {
    super(`status ${status}`);
    this.name = 'HttpError';
    this.status = status;
  }
}
class ParseError extends Error {}
show(new HttpError(404));
show(new ParseError('eof'));
show(new Error('outer', { cause: 'inner' }));
console.log('%s', `${new TypeError('plain')}`);
Promise.any([Promise.reject(1)]).catch((error) => console.log(error.name, error.message, error.errors));
