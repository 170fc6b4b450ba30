import net from 'node:net';
import { once } from 'node:events';
const server = net.createServer(async (s) => {
  for await (const chunk of s) s.write(chunk.toString().toUpperCase());
  console.log('server done');
});
server.listen(0, '127.0.0.1');
await once(server, 'listening');
const client = net.connect(server.address().port, '127.0.0.1');
await once(client, 'connect');
for (const word of ['one', 'two']) {
  client.write(word);
  const [reply] = await once(client, 'data');
  console.log(`${reply}`);
}
client.end();
await once(client, 'close');
server.close();
console.log('finished');
