package costs

// Node's loop in a cold process. Each figure is the
// median that testdata/measure-loop.js printed for the quoted name, with Node 20.20.

// PoolStart is what the first request spends on starting the threads: "start the pool".
var PoolStart = measured(340 * us)

// ColdSocketCall is opening a socket, or one event on it, for the first ColdCalls of them: "first socket calls".
var ColdSocketCall = measured(1050 * us)

// SocketCall is a later one. It is taken to cost as much as a line of output, which is a write to a socket too.
var SocketCall = Print

// PoolTrip is one trip through the thread pool: "first trips". It only ranks orderings.
const PoolTrip = 125 * us
