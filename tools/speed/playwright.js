// The baseline for Chrome trials: Playwright reloading one page until the program has printed all its lines.
// usage: node playwright.js CHROME PROGRAM TRIALS LINES
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { chromium } = require('playwright-core');

const [executablePath, program, trials, lines] = process.argv.slice(2);
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body><script>
  var ended = new Promise((resolve) => {
    const printed = [];
    console.log = (...words) => printed.push(words.join(' ')) === ${lines} && resolve(printed.join('|'));
  });
</script><script src="/program.js"></script>`;
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

async function main() {
  const source = readFileSync(program);
  const server = createServer((request, response) => {
    const [type, body] = request.url === '/program.js' ? ['text/javascript', source] : ['text/html', PAGE];
    response.writeHead(200, { ...ISOLATED, 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  for (let trial = 0; trial < trials; trial++) {
    await page.reload();
    console.log(await page.evaluate('ended'));
  }
  await browser.close();
  server.close();
}

main();
