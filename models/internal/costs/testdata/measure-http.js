// Prints the milliseconds of each step of a first and a second request. Usage: node measure-http.js http|fetch
const http = require('http');

const steps = [];
let last = performance.now();
function step(name) {
  const now = performance.now();
  steps.push(`${name} ${(now - last).toFixed(1)}`);
  last = now;
}

const clients = {
  fetch: [(url) => fetch(url), (response) => response.text()],
  http: [(url) => new Promise((resolve) => { http.get(url, resolve); }), (response) => new Promise((resolve) => { response.resume().on('end', resolve); })],
};
const [request, read] = clients[process.argv[2]];

const server = http.createServer((_, response) => {
  step('handler');
  response.end('text');
  step('end');
}).listen(0, '127.0.0.1', async () => {
  for (const round of ['first', 'second']) {
    step(`\n${round}`);
    const pending = request(`http://127.0.0.1:${server.address().port}/`);
    step('request');
    const response = await pending;
    step('response');
    await read(response);
    step('body');
  }
  console.log(steps.join(', '));
  process.exit();
});
