package costs

// Node's loop in a cold process. These only rank orderings. Each figure is the
// median that testdata/measure-loop.js printed for the quoted name, with Node 20.20.
const (
	// PoolStart is what the first request spends on starting the threads: "start the pool".
	PoolStart = 340 * us
	// PoolTrip is one trip through the thread pool: "first trips".
	PoolTrip = 125 * us
	// SocketCall is opening a socket, or one event on it: "first socket calls".
	SocketCall = 1050 * us
)
