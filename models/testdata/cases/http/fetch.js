const { play } = require('./scenes');

const failure = (error) => console.log(error.name, error.message, error.cause?.code);
play(
  [(request, response) => {
    console.log('handler', request.method, request.url, request.rawHeaders.slice(2).join().replace('undici', 'node'));
    response.on('close', () => console.log('close')).setHeader('X-Count', ['1', '2']);
    request.pipe(response);
  }, async (at, server, url) => {
    server.on('connection', () => console.log('connection'));
    for (const body of ['{"a":1}', '[2]', '3']) {
      const response = await fetch(`${url}/path?q`, { method: 'POST', body, headers: { 'X-A': 'b' } });
      console.log(response.status, response.ok, response.headers.get('x-count'));
      setImmediate(() => console.log('immediate'));
      process.nextTick(() => console.log('tick'));
      console.log(await response.json());
    }
  }],
  [(request, response) => response.end(request.url), async (at, server, url) => {
    const responses = await Promise.all(['/a', '/b'].map((path) => fetch(url + path)));
    console.log(await Promise.all(responses.map((response) => response.text())));
    await responses[0].text().catch((error) => console.log(error.name));
  }],
  [(request, response) => (request.url === '/' ? response.writeHead(302, { location: '/next' }).end() : response.end('there')), async (at, server, url) => {
    const response = await fetch(url);
    console.log(response.redirected, await response.text());
  }],
  [(request, response) => {
    request.socket.ref();
    response.on('close', () => console.log('close', request.method, request.headers['content-type'])).write('a');
  }, async (at, server, url) => {
    const response = await fetch(new Request(url, { method: 'PUT', body: new URLSearchParams('a=1') }));
    response.body.cancel();
    console.log(response.bodyUsed);
  }],
  [(request) => request.socket.destroy(), (at, server, url) => fetch(url).catch(failure)],
  [(request, response) => response.on('close', () => console.log('close')).write('a', () => setImmediate(() => response.destroy())), (at, server, url) => fetch(url).then((response) => response.text()).catch(failure)],
  [() => {}, (at, server, url) => server.close(() => fetch(url).catch(failure))],
);
