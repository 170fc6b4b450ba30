const { play } = require('./scenes');

const failure = (error) => console.log(error.name, error.message);
let controller;
const abortable = (url) => fetch(url, { signal: (controller = new AbortController()).signal });
play(
  [() => controller.abort(), (at, server, url) => abortable(url).catch(failure)],
  [() => console.log('never'), (at, server, url) => {
    abortable(url).catch(failure);
    controller.abort(new Error('at once'));
  }],
  [(request, response) => response.write('a'), async (at, server, url) => {
    const response = await abortable(url);
    setImmediate(() => controller.abort(new Error('in the body')));
    response.text().catch(failure);
  }],
  [(request, response) => response.end('a'), async (at, server, url) => {
    const response = await abortable(url);
    controller.abort(new Error('before reading'));
    response.text().catch(failure);
  }],
  [() => {}, (at, server, url) => fetch(url, { signal: AbortSignal.timeout(30) }).catch((error) => console.log(error.name))],
);
