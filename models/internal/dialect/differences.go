package dialect

// Difference is one way in which V8 changed between versions of Node. Chrome has them all.
type Difference struct {
	Name  string // what has is asked
	Since int    // the first Node major known to have it
	What  string
}

const (
	oneTickAwait      = "oneTickAwait"
	usingDeclarations = "usingDeclarations"
)

// AwaitKeepsContext is the one name given to has that is no matter of version. If it holds, each
// await becomes __evbench_resume(__evbench_context(), await ...), and the realm must define both.
const AwaitKeepsContext = "awaitKeepsContext"

// Differences lists every other name that this package gives to has.
var Differences = []Difference{
	{oneTickAwait, 12, "Awaiting a promise takes one tick, not three, and running off the end of an async generator takes none."},
	{"delegateAwaitsReturnTwice", 18, "An async yield* awaits the value of return() again when the inner iterator has no such method."},
	{"delegateSkipsAwait", 20, "An async yield* passes values on without awaiting them."},
	{"delegateDropsRejectedReturn", 22, "When return() is given a rejected promise during an async yield*, the inner iterator gets next(), not throw()."},
	{"closesSyncIterator", 24, "for await closes a synchronous iterator that yields a rejected promise."},
	{"promiseAllSettled", 12, "Promise.allSettled exists."},
	{"jsonCirclePath", 12, "The error for a circular structure in JSON.stringify shows the circle."},
	{"promiseAny", 15, "Promise.any exists."},
	{"disposeSymbols", 18, "Symbol.dispose and Symbol.asyncDispose exist."},
	{"arrayCopies", 20, "Arrays have toSorted, toReversed, toSpliced and with."},
	{"builtins22", 22, "Promise.withResolvers, Array.fromAsync, groupBy, set operations and iterator helpers exist."},
	{"promiseTry", 23, "Promise.try exists."},
	{"builtins24", 24, "Error.isError, RegExp.escape, Float16Array and DisposableStack exist."},
	{usingDeclarations, 24, "using, await using and SuppressedError exist, and the symbols that they call are the language's own."},
	{"sortsTinyArraysByInsertion", 26, "Sorting fewer than eight items does not look for an ordered run first."},
	{"builtins26", 26, "Temporal, Iterator.concat, getOrInsert and Uint8Array's base64 and hex methods exist."},
	{"beyondNode26", 27, "As in Chrome 156, Math.sumPrecise exists and up to fifteen items are sorted by insertion alone."},
}

// Target is equal for two versions for which Lower rewrites alike, so that they can share cached bytecode.
// It must hold every answer that Lower asks for.
func Target(has func(string) bool) [3]bool {
	return [3]bool{has(oneTickAwait), has(AwaitKeepsContext), has(usingDeclarations)}
}
