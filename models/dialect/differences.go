package dialect

// Difference is one way in which V8 changed between versions of Node. Chrome has them all.
type Difference struct {
	Name  string // what has is asked
	Since int    // the first Node major that has it
	What  string
}

const oneTickAwait = "oneTickAwait"

// Differences lists every name that this package gives to has.
var Differences = []Difference{
	{oneTickAwait, 12, "Awaiting a promise takes one tick, not three."},
	{"delegateSkipsAwait", 20, "An async yield* passes values on without awaiting them."},
	{"delegateDropsRejectedReturn", 22, "When return() is given a rejected promise during an async yield*, the inner iterator gets next(), not throw()."},
	{"closesSyncIterator", 24, "for await closes a synchronous iterator that yields a rejected promise."},
}
