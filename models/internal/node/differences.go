package node

import "evbench/models/internal/node/loopback"

// A difference is one change of behaviour.
//
// Its node and libuv are histories: the release that brought it to each major, oldest first, since Node backports
// changes. "20.19.0 22.7.0" holds from 20.19.0 in Node 20, never in 21, from 22.7.0 in 22, and in every later major.
// "22.17.2..22.19.0" says that 22.17.1 lacks it, 22.19.0 has it, and the releases between them are explored both ways.
// "24.16.1..24.99" is a backport that may have come since the newest 24 that was checked.
//
// The keys from Node 18 on come from the builds in scripts/releases.txt: their behaviour, or their own
// source, as node -p "process.binding('natives')['internal/streams/readable']" prints it.
type difference struct {
	name, node, libuv string
	// systems, if set, lists the values of GOOS on which it holds.
	systems, what string
}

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
	coarseTimers           = "coarseTimers"
	filesUseIOURing        = "filesUseIOURing"
	startsAwake            = "startsAwake"
	moduleEntryBeforeLoop  = "moduleEntryBeforeLoop"
	contextFrames          = "contextFrames"
)

// differences is the one table of them. The language's own are in dialect.Differences.
var differences = []difference{
	{name: ticksBetweenCallbacks, node: "11", what: "Ticks and microtasks run between two timers, and between two immediates."},
	{name: oneTimerHandle, node: "11", what: "All timers share one libuv handle, an unreferenced one stays in its list, and the fraction of a delay is dropped."},
	{name: intervalsSurviveThrows, node: "11", what: "An interval goes on after its callback has thrown."},
	{name: ticksAfterScriptThrows, node: "18", what: "Ticks run before the loop starts even if the script has thrown."},
	{name: throwDropsRejections, node: "20.12.3..20.17.0 21..22.3.0", what: "When an unhandledRejection listener throws, the rejections behind that one are never reported."},
	{name: timersAfterPoll, libuv: "1.45", what: "Timers run once before the loop and then close each iteration."},
	{name: pendingAfterPoll, libuv: "1.44.2", what: "Pending callbacks run again after poll."},
	{name: timersRunOncePerPhase, libuv: "1.48", what: "Timers that fall due during the timers phase's last ticks wait for the next iteration."},
	{name: moduleEntryBeforeLoop, node: "22.17.2..22.19.0 23.11.1..24.3.0", what: "An ES module entry runs before the loop starts, not in the poll phase."},
	{name: loopback.OneAcceptPerPoll, libuv: "1.45", what: "A server accepts one connection in each poll, not all that wait."},
	{name: loopback.EndAlwaysPolled, libuv: "1.52", what: "A socket that is shut both ways gives its last data and its end in two polls, not one."},
	{name: contextFrames, node: "24", what: "AsyncLocalStorage keeps its stores with the running code, not on each timer, socket and promise, and takes a default value."},
	{name: "idleTracingIsFree", node: "20.12.3..20.17.0 21..22.3.0", what: "A tracing channel with no subscriber only calls the function; the one before it is not modelled."},
	{name: "globalCrypto", node: "19", what: "crypto is a global."},
	{name: "navigator", node: "21", what: "navigator is a global."},
	{name: "getBuiltinModule", node: "20.16.0 22.3.0", what: "process.getBuiltinModule exists."},
	{name: "urlParseWarns", node: "24", what: "url.parse gives a deprecation warning when it is called from outside a package."},
	{name: "envProxyFlag", node: "22.19.1..22.21.1 24.4.2..24.8.0", what: "Node has the flag --use-env-proxy, which HTTP clients look for."},
	{name: "strictReadline", node: "23..24.3.0", what: "readline throws when it is used after close, and ends a line at U+2028 and U+2029."},
	{name: "queueMicrotask", node: "11", what: "queueMicrotask exists."},
	{name: "esModules", node: "12.17", what: "ES modules load without a flag."},
	{name: "fatalRejections", node: "15", what: "An unhandled rejection ends the process."},
	{name: "modernGlobals", node: "16", what: "The node: prefix, timers/promises, performance and AbortController exist."},
	{name: "detectsModules", node: "20.19.0 22.7.0", what: "A .js file with import or export is run as an ES module."},
	{name: "disposeSymbols", node: "18.18.0 20.4.0", what: "Symbol.dispose and Symbol.asyncDispose exist. Node added them ahead of V8."},
	{name: "requiresModules", node: "20.19.0 22.12.0", what: "require loads an ES module that does not await."},
	{name: "importLexesAtOnce", node: "20.18.2..20.19.3 22.9.1..22.11.0", what: "import() of a CommonJS file settles without a turn of the loop."},
	{name: "importReadsAtOnce", node: "22.17.2..22.19.0 23.11.1..24.3.0", what: "import() reads an ES module without the thread pool, so it settles before any timer."},
	{name: "tablesAlignLeft", node: "20.9.1..20.12.2 21..22.3.0", what: "console.table aligns cells to the left."},
	{name: startsAwake, libuv: "1..1.52", what: "The descriptor that wakes message ports is already signalled in the first poll, so it goes ahead of sockets in the second. Builds on older libuv differ among themselves."},
	{name: "unsettledAwaitCode", node: "22.12.1..22.17.0 23..24", what: "An exit listener sees code 13 after a top-level await that never settles."},
	{name: "oneHopFiles", node: "24.16.1..24.99 26.6.1..26.8.0", what: "readFile takes one trip through the thread pool."},
	{name: "oneHopWrites", node: "24.16.1..24.99 26.8.3..26.10.0", what: "writeFile takes one trip through the thread pool."},
	{name: "direntsKnowTheirFolder", node: "18.19.1..18.20.2 20.9.1..20.12.2 21..22.3.0", what: "An fs.Dirent has a parentPath."},
	{name: "modernStreams", node: "18", what: "Streams destroy themselves when done and have _construct; older streams are not modelled."},
	{name: "emitterShapeMode", node: "20.9.1..20.12.2 21..22.3.0", what: "A printed EventEmitter shows a shapeMode field."},
	{name: "leakWarningNamesLimit", node: "20.12.3..20.17.0 21..22.3.0", what: "The warning about too many listeners states the limit."},
	{name: "eventsOnCloseOption", node: "19..20.1.0", what: "events.on takes a list of events that close the iterator."},
	{name: "pathFormatAddsDot", node: "19..20.1.0", what: "path.format puts a dot before an extension that lacks one."},
	{name: "streamsTakeAnyView", node: "20.12.3..20.17.0 21..22.3.0", what: "Streams take any typed array or DataView as a chunk."},
	{name: "streamStateBits", node: "20.9.1..20.12.2 21..22.3.0", what: "A readable stream keeps wanting a 'readable' event until it emits one, and a refused push returns false."},
	{name: "leanWrites", node: "20.9.1..20.12.2 21..22.3.0", what: "A write that ends at once needs no 'drain', and no tick unless it has a callback; 'finish' always waits a tick."},
	{name: "writeCallbackGetsNull", node: "19..20.1.0", what: "The callback of a write or an end that succeeds is given null."},
	{name: "duplexDestroyFailsWrites", node: "20.12.3..20.17.0 21..22.3.0", what: "Destroying a duplex stream calls back its queued writes with an error."},
	{name: "endedTransformDefers", node: "20.9.1..20.12.2 21..22.3.0", what: "A transform that has ended its output calls back a write on the next tick."},
	{name: "finishedAwaitsWrites", node: "20.12.3..20.17.0 22.3.1..22.5.1", what: "stream.finished waits for write callbacks that are still due."},
	{name: "fromTrustsAsyncValues", node: "20.9.1..20.12.2 21..22.3.0", what: "Readable.from does not await the values of an async iterator again."},
	{name: "pipelineAbortHasCause", node: "20.18.2..20.19.3 22.11.1..22.12.0 23..24", what: "An aborted pipeline's error has the signal's reason as its cause."},
	{name: "equalityComparesCauses", node: "20.12.3..20.17.0 21..22.3.0", what: "Deep equality compares the cause and errors of two errors."},
	{name: "largeHighWaterMark", node: "22", systems: "linux darwin freebsd", what: "A byte stream buffers 64 KiB by default, not 16 KiB."},
	{name: "noReadAheadWhileReading", node: "22.22.1..22.22.2 24.11.2..24.12.0 25..25.2.1", what: "A readable stream spends no tick on reading ahead while a read is under way."},
	{name: "pipelineAwaitsEveryLink", node: "22.3.1..22.5.1", what: "A failed pipeline calls back only when every link has reported."},
	{name: "dependentSignalsAbortTogether", node: "22.9.1..22.11.0", what: "Signals made by AbortSignal.any are marked aborted before any listener runs."},
	{name: "hiddenByteLength", node: "22.22.1..22.22.2 24.10.1..24.11.1 25..25.2.1", what: "A printed ArrayBuffer shows its length as [byteLength]."},
	{name: "bareSymbolKeys", node: "23..24.3.0", what: "A printed object shows a symbol key without brackets."},
	{name: "destroyedStreamsIgnoreFlow", node: "24.14.2..24.16.0 25.8.3..26.1.0", what: "pause and resume do nothing on a destroyed stream."},
	{name: "pipeCatchesWriteErrors", node: "23..24.3.0", what: "A write that throws inside pipe destroys the destination."},
	{name: "fromKeepsDestroyOption", node: "24.14.2..24.16.0 25.8.3..26.1.0", what: "Readable.from calls its destroy option before it closes the iterator."},
	{name: "pipelineRefusesClosed", node: "23..24.3.0", what: "pipeline throws on a closed destination."},
	{name: "pipelinePrefersRealErrors", node: "24.14.2..24.16.0 25.8.3..26.1.0", what: "pipeline reports a real error in place of an earlier AbortError."},
	{name: "doneBeforeValue", node: "24.16.1..24.99 26.2.1..26.6.0", what: "The results of events.on list done before value."},
	{name: "readGivesOneChunk", node: "25.8.3..26.1.0", what: "read() with no size gives one buffered chunk, not all of them joined."},
	{name: "endWaitsForAReader", node: "24.16.1..24.99 26.8.3..26.10.0", what: "A stream that ends with no reader spends no tick on 'readable'."},
	{name: "endScheduledOnce", node: "24.16.1..24.99 26.6.1..26.8.0", what: "A stream spends only one tick on 'end', however often it is read."},
	{name: "lateEncodingFlushes", node: "24.16.1..24.99 26.2.1..26.6.0", what: "setEncoding on an ended stream decodes an unfinished last character."},
	{name: "unpipeAlwaysResumes", node: "24.16.1..24.99 26.2.1..26.6.0", what: "Unpiping a destination that held the source back resumes the source."},
	{name: "finishedDecidesAtOnce", node: "24.16.1..24.99 26.2.1..26.6.0", what: "stream.finished takes the result of a stream that is already over when it is called."},
	{name: "iterationSparesHalfOpen", node: "26.2.1..26.6.0", what: "Iterating over a half-open duplex stream to its end leaves its write side open."},
	{name: "iterationDestroysAgain", node: "26.8.3..26.10.0", what: "Such a stream is destroyed after all, as before Node 26.6."},
	{name: "directStreamIterator", node: "24.16.1..24.99 26.6.1..26.8.0", what: "A stream's async iterator is written by hand, and takes fewer jobs than a generator."},
	{name: "modernAssertions", node: "18", what: "A failed strict assertion speaks of actual and expected values; the older wording is not modelled."},
	{name: "assertDiffsAlways", node: "20.17.1..20.18.1 22.9.1..22.11.0", what: "A failed strict assertion shows the difference after a custom message too."},
	{name: "assertionErrorHasDiff", node: "22.17.2..22.19.0 24.4.2..24.8.0", what: "An AssertionError has a diff property."},
	{name: "shortestAssertionDiff", node: "22.11.1..22.12.0 23..24", what: "An AssertionError shows the shortest diff and ends it with a newline, and ignores quotes when choosing the short form."},
	{name: coarseTimers, systems: "windows", what: "A blocked loop wakes only at a tick of the system's timer."},
	{name: "windowsPaths", systems: "windows", what: "Paths have drives and backslashes, file errors have other codes, and lines end in CRLF. Paths and files are not modelled."},
	{name: loopback.IsLinux, systems: "linux", what: "Sockets are ordered by epoll, and loopback delivers at once. Other systems are not modelled."},
	{name: "eventsOnHighWaterMark", node: "20.12.3..20.17.0 21..22.3.0", what: "events.on pauses its emitter at a highWaterMark."},
	{name: "eventsCheckOptions", node: "21..22.3.0", what: "events.once and events.on throw when their options are no object."},
	{name: "shapeModeReportsRemoval", node: "22.22.1..22.22.2 24.12.1..24.14.1 25.2.2..25.6.0", what: "A stream emits 'removeListener' for the last listener of a type too."},
	{name: "streamBufferIsArray", node: "20.9.1..20.12.2 21..22.3.0", what: "A readable stream's buffer is an array; the linked list before it is not modelled."},
	{name: "mapCountsRunning", node: "18.19.0 20.5.2..20.8.1", what: "readable.map limits the calls under way; the operators before that are not modelled."},
	{name: "composeDestroysTailFirst", node: "20.12.3..20.17.0 22.3.1..22.5.1", what: "Destroying a composed stream destroys its last stage; compose and Duplex.from before that are not modelled."},
	{name: "composeGivesDuplex", node: "24.12.1..24.14.1 25.2.2..25.6.0", what: "readable.compose gives the composed stream itself, not a Readable made from it."},
	{name: "duplexesShareDestroy", node: "24.14.2..24.16.0 25.8.3..26.1.0", what: "Destroying one side of a duplexPair, or the stream of Duplex.from, ends the other side or the function's input."},
	{name: "composeFlows", node: "24.16.1..24.99 26.2.1..26.6.0", what: "A composed stream takes 'data' from its last stage, where it used to read."},
	{name: "duplexFromEndsEarly", node: "24.16.1..24.99 26.8.3..26.10.0", what: "The stream of Duplex.from is destroyed when its async function returns before the input has ended."},
	{name: "disposalAwaits", node: "22.12.1..22.17.0 23..24", what: "A stream's asyncDispose is an async function; the one before it is not modelled."},
	{name: "warnsOfBadDelays", node: "23..24.3.0", what: "The first negative delay, and the first that is no number, each give a warning."},
	{name: "clearImmediateChecks", node: "23..24.3.0", what: "clearImmediate ignores what is no Immediate."},
	{name: "listenerLimitChecksType", node: "19..20.1.0", what: "A limit on listeners that is no number is a TypeError, and a negative one is worded as other ranges are."},
	{name: "nullByteErrorNamesURL", node: "20.5.2..20.8.1", what: "The error for a null byte in a path says that a URL would do."},
	{name: "encodingErrorIsInOrder", node: "20.19.4..20.20.0 22.12.1..22.17.0 23..24", what: "The error for an unknown encoding in fs no longer swaps the argument's name and its value."},
	{name: "checksExitCode", node: "19..20.1.0", what: "process.exitCode takes only an integer, or a string that holds one."},
	{name: "selectsFamily", node: "20", what: "net.getDefaultAutoSelectFamily gives true."},
	{name: "connectionAttempts", node: "20.12 22", what: "A socket emits 'connectionAttempt' and 'connectionAttemptFailed'."},
	{name: "connectChecksHost", node: "22.17 24", what: "net.connect throws when the host is no string."},
	{name: "endsWithoutHandle", node: "22", what: "Ending a socket that was never connected finishes it, where it used to wait for a connection."},
	{name: "modernHttp", node: "18.16.0", what: "node:http is modelled."},
	{name: "httpKeepsAlive", node: "19.0.0", what: "The global agent keeps sockets alive and heeds a server's hint, server.close ends idle connections, and a second writeHead throws."},
	{name: "messagesTakeOptions", node: "18.16.2..18.17.1 20.1.0", what: "An http.Server passes its highWaterMark on to its responses."},
	{name: "closeEndedIdleOn18", node: "18.18.3..18.19.0", what: "server.close ends idle connections in some releases of Node 18."},
	{name: "closeLeftIdleOn18", node: "18.20.3..18.20.5", what: "That change was taken back."},
	{name: "tracksOnceListening", node: "18.18.3..18.19.0 20.5.2..20.8.1", what: "An http.Server begins to check for slow requests when it listens, not when it is made."},
	{name: "closeGivesServer", node: "20.9.1..20.12.2", what: "An http.Server's close returns the server."},
	{name: "setHeadersListsCookies", node: "20.9.1..20.12.2", what: "setHeaders keeps several cookies apart."},
	{name: "connectionIgnoresPath", node: "20.9.1..20.12.2", what: "A request's path is not passed on to its createConnection."},
	{name: "keepAliveHasMargin", node: "20.17.1..20.18.1 22.6.1..22.9.0", what: "A server keeps an idle connection a second longer than it says, and an agent drops one that is promised for only a second."},
	{name: "strictHttpParser", node: "20.18.2..20.19.3 21.0.0", what: "The HTTP parser rejects bare line feeds, folded headers, and data after a message that closes the connection."},
	{name: "parserNamesProtocols", node: "20.19.4..20.20.0 22.12.1..22.17.0", what: "The error for a response that is no HTTP names RTSP and ICE too."},
	{name: "destroyedMessagesAreQuiet", node: "20.18.2..20.19.3 22.12.1..22.17.0", what: "A destroyed HTTP message emits no error for a write after its end."},
	{name: "keepAliveOutlastsBodies", node: "20.20.1..20.20.2 22.17.2..22.19.0", what: "Only the head of the next request stops a connection's keep-alive timeout; other data restarts it."},
	{name: "bareDistinctHeaders", node: "20.20.1..20.20.2 22.22.1..22.22.2 24.12.1..24.14.1 25.6.1..25.8.2", what: "headersDistinct has no prototype."},
	{name: "messagesHoldChunks", node: "21.0.0", what: "The writes to a corked HTTP message become one chunk."},
	{name: "writeHeadKeepsRepeats", node: "22.0.0", what: "writeHead with a list keeps a repeated header after setHeader too."},
	{name: "cancelledWritesFail", node: "22.6.1..22.9.0", what: "An unfinished write to a socket that is destroyed calls back with an error."},
	{name: "defaultHeadersAreOptional", node: "22.12.1..22.17.0", what: "http.request takes setDefaultHeaders."},
	{name: "socketsAreFreedOnce", node: "22.22.3 24.14.2..24.16.0 25.6.1..25.8.2", what: "A request that finishes after its response does not free its socket again."},
	{name: "requestsHearErrorsAtOnce", node: "24.14.2..24.16.0 25.6.1..25.8.2", what: "A request listens for its socket's errors a tick sooner, and checks a path that is set later."},
	{name: "queuedResponsesClose", node: "24.14.2..24.16.0 26.0.0..26.1.0", what: "A response that waits for its socket closes when that does, and 'drain' waits until nothing is buffered."},
	{name: "upgradesReadTheBody", node: "26.0.0..26.1.0", what: "An upgrade request has a body of its own, which is not modelled."},
	{name: "freeSocketsRejectData", node: "26.2.1..26.6.0", what: "An agent destroys a free socket as soon as anything arrives on it."},
	{name: "unusedConnectionsAreIdle", node: "26.2.1..26.6.0", what: "closeIdleConnections ends a connection that has sent nothing yet."},
	{name: "connectNamesItsTarget", node: "26.2.1..26.6.0", what: "The Host of a CONNECT request is its target."},
	{name: "uncorkDrains", node: "26.2.1..26.6.0", what: "Uncorking an HTTP message can emit 'drain'."},
	{name: "endCallbacksHearErrors", node: "26.6.1..26.8.0", what: "The callback of an HTTP message's end comes before 'finish', and also on failure; a request has a highWaterMark of its own."},
	{name: "writesCorkTheMessage", node: "26.8.3..26.10.0", what: "The writes to an HTTP message in one tick become one chunk."},
	{name: "messagesCloseSooner", node: "26.8.3..26.10.0", what: "A complete incoming message ends and closes in fewer ticks, and destroying its request spares the socket."},
	{name: "proxyFlag", node: "22.19.1..22.21.1 24.4.2..24.8.0", what: "The flag --use-env-proxy exists."},
	{name: "modernFetch", node: "20.17.1..20.18.1 22.9.1..22.11.0", what: "fetch drops an idle connection by an exact timer, two seconds before the server would, and reads any body over several ticks."},
	{name: "fetchCompilesAtOnce", node: "24.4.2..24.8.0", what: "fetch compiles its parser on the main thread, so the first request is written as soon as it connects."},
	{name: "fetchClosesUnusedPools", node: "24.8.1..24.10.0", what: "fetch may close a connection that it has made for an aborted request."},
	{name: "abortedBodiesGiveTheReason", node: "24.12.1..24.14.1 25.6.1..25.8.2", what: "Reading a response after an abort rejects with the signal's reason."},
	{name: "fetchChecksIdleSockets", node: "26.2.1..26.6.0", what: "fetch waits for an immediate before it reuses a connection."},
	{name: "nativeModeCheck", node: "20.12.3..20.17.0 21..22.0.0", what: "fs.access and fs.copyFile leave the check of their mode to C++, which words its errors otherwise."},
}
