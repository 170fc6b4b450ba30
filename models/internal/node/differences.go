package node

import "evbench/models/internal/node/loopback"

// A difference is one change of behaviour, keyed by the Node or libuv version that brought it.
type difference struct{ name, node, libuv, what string }

// The differences that the loop itself asks about.
const (
	ticksBetweenCallbacks  = "ticksBetweenCallbacks"
	ticksAfterScriptThrows = "ticksAfterScriptThrows"
	throwDropsRejections   = "throwDropsRejections"
	oneTimerHandle         = "oneTimerHandle"
	intervalsSurviveThrows = "intervalsSurviveThrows"
	timersAfterPoll        = "timersAfterPoll"
	timersRunOncePerPhase  = "timersRunOncePerPhase"
	pendingAfterPoll       = "pendingAfterPoll"
	startsAwake            = "startsAwake"
	moduleEntryBeforeLoop  = "moduleEntryBeforeLoop"
)

// differences is the one table of them. The language's own are in dialect.Differences.
var differences = []difference{
	{name: ticksBetweenCallbacks, node: "11", what: "Ticks and microtasks run between two timers, and between two immediates."},
	{name: oneTimerHandle, node: "11", what: "All timers share one libuv handle, an unreferenced one stays in its list, and the fraction of a delay is dropped."},
	{name: intervalsSurviveThrows, node: "11", what: "An interval goes on after its callback has thrown."},
	{name: ticksAfterScriptThrows, node: "18", what: "Ticks run before the loop starts even if the script has thrown."},
	{name: throwDropsRejections, node: "20", what: "When an unhandledRejection listener throws, the rejections behind that one are never reported."},
	{name: timersAfterPoll, libuv: "1.45", what: "Timers run once before the loop and then close each iteration."},
	{name: pendingAfterPoll, libuv: "1.44.2", what: "Pending callbacks run again after poll."},
	{name: timersRunOncePerPhase, libuv: "1.48", what: "Timers that fall due during the timers phase's last ticks wait for the next iteration."},
	{name: moduleEntryBeforeLoop, node: "22", what: "An ES module entry runs before the loop starts, not in the poll phase."},
	{name: loopback.OneAcceptPerPoll, libuv: "1.45", what: "A server accepts one connection in each poll, not all that wait."},
	{name: loopback.EndAlwaysPolled, libuv: "1.52", what: "A socket that is shut both ways gives its last data and its end in two polls, not one."},
	{name: "queueMicrotask", node: "11", what: "queueMicrotask exists."},
	{name: "esModules", node: "12.17", what: "ES modules load without a flag."},
	{name: "fatalRejections", node: "15", what: "An unhandled rejection ends the process."},
	{name: "modernGlobals", node: "16", what: "The node: prefix, timers/promises, performance and AbortController exist."},
	{name: "detectsModules", node: "20.19", what: "A .js file with import or export is run as an ES module."},
	{name: "requiresModules", node: "20.19", what: "require loads an ES module that does not await."},
	{name: "importLexesAtOnce", node: "20", what: "import() of a CommonJS file settles without a turn of the loop."},
	{name: "importReadsAtOnce", node: "22.22", what: "import() reads an ES module without the thread pool, so it settles before any timer."},
	{name: "leanImport", node: "24", what: "import() takes fewer promise jobs."},
	{name: "tablesAlignLeft", node: "20", what: "console.table aligns cells to the left."},
	{name: startsAwake, libuv: "1.52", what: "The descriptor that wakes message ports is already signalled in the first poll, so it goes ahead of sockets in the second."},
	{name: "unsettledAwaitCode", node: "22", what: "An exit listener sees code 13 after a top-level await that never settles."},
	{name: "oneHopFiles", node: "26.10", what: "readFile and writeFile take one trip through the thread pool."},
	{name: "direntsKnowTheirFolder", node: "18.20", what: "An fs.Dirent has a parentPath."},
	{name: "modernStreams", node: "18", what: "Streams destroy themselves when done and have _construct; older streams are not modelled."},
	{name: "emitterShapeMode", node: "20", what: "A printed EventEmitter shows a shapeMode field."},
	{name: "leakWarningNamesLimit", node: "20", what: "The warning about too many listeners states the limit."},
	{name: "eventsOnCloseOption", node: "20", what: "events.on takes a list of events that close the iterator."},
	{name: "pathFormatAddsDot", node: "20", what: "path.format puts a dot before an extension that lacks one."},
	{name: "streamsTakeAnyView", node: "20", what: "Streams take any typed array or DataView as a chunk."},
	{name: "streamStateBits", node: "20", what: "A readable stream keeps wanting a 'readable' event until it emits one, and a refused push returns false."},
	{name: "leanWrites", node: "20", what: "A write that ends at once needs no 'drain', and no tick unless it has a callback; 'finish' always waits a tick."},
	{name: "duplexDestroyFailsWrites", node: "20", what: "Destroying a duplex stream calls back its queued writes with an error."},
	{name: "endedTransformDefers", node: "20", what: "A transform that has ended its output calls back a write on the next tick."},
	{name: "finishedAwaitsWrites", node: "20", what: "stream.finished waits for write callbacks that are still due."},
	{name: "fromTrustsAsyncValues", node: "20", what: "Readable.from does not await the values of an async iterator again."},
	{name: "pipelineAbortHasCause", node: "20", what: "An aborted pipeline's error has the signal's reason as its cause."},
	{name: "equalityComparesCauses", node: "20", what: "Deep equality compares the cause and errors of two errors."},
	{name: "largeHighWaterMark", node: "22", what: "A byte stream buffers 64 KiB by default, not 16 KiB."},
	{name: "noReadAheadWhileReading", node: "22", what: "A readable stream spends no tick on reading ahead while a read is under way."},
	{name: "pipelineAwaitsEveryLink", node: "22", what: "A failed pipeline calls back only when every link has reported."},
	{name: "dependentSignalsAbortTogether", node: "22", what: "Signals made by AbortSignal.any are marked aborted before any listener runs."},
	{name: "hiddenByteLength", node: "22", what: "A printed ArrayBuffer shows its length as [byteLength]."},
	{name: "bareSymbolKeys", node: "24", what: "A printed object shows a symbol key without brackets."},
	{name: "destroyedStreamsIgnoreFlow", node: "24", what: "pause and resume do nothing on a destroyed stream."},
	{name: "pipeCatchesWriteErrors", node: "24", what: "A write that throws inside pipe destroys the destination."},
	{name: "fromKeepsDestroyOption", node: "24", what: "Readable.from calls its destroy option before it closes the iterator."},
	{name: "pipelineRefusesClosed", node: "24", what: "pipeline throws on a closed destination, and prefers a real error to an AbortError."},
	{name: "doneBeforeValue", node: "26", what: "The results of events.on list done before value."},
	{name: "readGivesOneChunk", node: "26", what: "read() with no size gives one buffered chunk, not all of them joined."},
	{name: "endWaitsForAReader", node: "26", what: "A stream that ends with no reader spends no tick on 'readable', and schedules 'end' once."},
	{name: "lateEncodingFlushes", node: "26", what: "setEncoding on an ended stream decodes an unfinished last character."},
	{name: "unpipeAlwaysResumes", node: "26", what: "Unpiping a destination that held the source back resumes the source."},
	{name: "finishedDecidesAtOnce", node: "26", what: "stream.finished takes the result of a stream that is already over when it is called."},
	{name: "directStreamIterator", node: "26", what: "A stream's async iterator is written by hand, and takes fewer jobs than a generator."},
	{name: "modernAssertions", node: "18", what: "A failed strict assertion speaks of actual and expected values; the older wording is not modelled."},
	{name: "assertDiffsAlways", node: "20", what: "A failed strict assertion shows the difference after a custom message too."},
	{name: "assertionErrorHasDiff", node: "22", what: "An AssertionError has a diff property, shows the shortest diff and ends it with a newline, and ignores quotes when choosing the short form."},
	{name: "eventsOnHighWaterMark", node: "20.17 22", what: "events.on pauses its emitter at a highWaterMark."},
	{name: "eventsCheckOptions", node: "22", what: "events.once and events.on throw when their options are no object."},
	{name: "shapeModeReportsRemoval", node: "22.22.3 24.14 25.6", what: "A stream emits 'removeListener' for the last listener of a type too."},
	{name: "streamBufferIsArray", node: "20.17 22", what: "A readable stream's buffer is an array; the linked list before it is not modelled."},
	{name: "mapCountsRunning", node: "18.19 20.8", what: "readable.map limits the calls under way; the operators before that are not modelled."},
	{name: "composeDestroysTailFirst", node: "20.17 22.6", what: "Destroying a composed stream destroys its last stage; compose and Duplex.from before that are not modelled."},
	{name: "composeGivesDuplex", node: "24.14 25.6", what: "readable.compose gives the composed stream itself, not a Readable made from it."},
	{name: "duplexesShareDestroy", node: "24.16 26", what: "Destroying one side of a duplexPair, or the stream of Duplex.from, ends the other side or the function's input."},
	{name: "composeFlows", node: "26.6", what: "A composed stream takes 'data' from its last stage, where it used to read."},
	{name: "duplexFromEndsEarly", node: "26.10", what: "The stream of Duplex.from is destroyed when its async function returns before the input has ended."},
	{name: "disposalAwaits", node: "22.17 24", what: "A stream's asyncDispose is an async function; the one before it is not modelled."},
	{name: "warnsOfBadDelays", node: "23", what: "The first negative delay, and the first that is no number, each give a warning."},
	{name: "clearImmediateChecks", node: "24", what: "clearImmediate ignores what is no Immediate."},
	{name: "checksExitCode", node: "20", what: "process.exitCode takes only an integer, or a string that holds one."},
	{name: "selectsFamily", node: "20", what: "net.getDefaultAutoSelectFamily gives true."},
	{name: "connectionAttempts", node: "20.12 22", what: "A socket emits 'connectionAttempt' and 'connectionAttemptFailed'."},
	{name: "connectChecksHost", node: "22.17 24", what: "net.connect throws when the host is no string."},
	{name: "endsWithoutHandle", node: "22", what: "Ending a socket that was never connected finishes it, where it used to wait for a connection."},
}
