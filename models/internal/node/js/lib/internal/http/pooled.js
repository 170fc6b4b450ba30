// Node closes a server's idle connections in the order of their addresses in memory, so any order can occur.
// It cannot show for a connection that no listener of the program watches, unless a client goes on to use it.

const MOST_WATCHED = 4;
// The client sockets that rest in a pool, by their own port, each with the number of listeners that Node itself gave it.
const resting = new Map();
const closedUnseen = new Set();
let reusedUnseen = 0;

const listenerCount = (socket) => socket.listenerCount('end') + socket.listenerCount('close');

function rest(socket, ownListeners) { resting.set(socket.localPort, { socket, ownListeners }); }

function reuse(socket) {
  resting.delete(socket.localPort);
  if (closedUnseen.has(socket) && ++reusedUnseen > 1) host.unmodelled('reusing several idle connections that their server has closed at once');
}

// The server's end has a listener for 'end' from net, and one for each event from http.
function isUnwatched(socket) {
  const client = resting.get(socket.remotePort);
  return socket.destroyed || (client && listenerCount(socket) <= 3 && (client.socket.destroyed || listenerCount(client.socket) <= client.ownListeners));
}

function inAnyOrder(sockets) {
  if (sockets.length < 2) return sockets;
  const unwatched = sockets.filter(isUnwatched);
  const watched = sockets.filter((socket) => !unwatched.includes(socket));
  if (watched.length > MOST_WATCHED) host.unmodelled(`closing over ${MOST_WATCHED} idle connections at once while the program listens to them`);
  for (const socket of unwatched) closedUnseen.add(resting.get(socket.remotePort)?.socket);
  return [...unwatched, ...[...watched].map(() => watched.splice(host.anyOf(watched.length), 1)[0])];
}

module.exports = { inAnyOrder, rest, reuse };
