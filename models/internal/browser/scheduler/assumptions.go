package scheduler

import "evbench/results"

// Chrome runs tasks of its own on a page's thread, and no page can see them. These are the ways in
// which they change an order. docs/browser-model.md says how often real runs showed each.
var (
	loadingTakesTurn = results.Assumption{Text: "Chrome's work on the new page takes the turn that a queued task gets after three due timers"}
	parserOvertaken  = results.Assumption{Text: "Chrome queues the rest of the parsing behind the script's tasks"}
	bodiesReordered  = results.Assumption{Text: "the body of a response overtakes one that was read earlier"}
	extraIdlePeriod  = results.Assumption{Text: "Chrome starts another idle period before the next frame"}
	// IdleCutShort is for an idle callback that has worked since it last asked how long it has.
	IdleCutShort = results.Assumption{Text: "a task of Chrome's own ends an idle period during the work"}

	ownTaskTakesTurn = results.Assumption{Rare: true, Text: "a task of Chrome's own takes the turn that a queued task gets after three due timers"}
	ownTimersGoFirst = results.Assumption{Rare: true, Text: "Chrome's own timers use up the three turns that due timers get ahead of a queued task"}
	leewayUsed       = results.Assumption{Rare: true, Text: "Chrome holds a long timer back for one of its own"}
	frameUnderWay    = results.Assumption{Rare: true, Text: "Chrome has already asked for a frame for reasons of its own"}
	// IdleCutAtOnce is for one that has not.
	IdleCutAtOnce = results.Assumption{Rare: true, Text: "a task of Chrome's own ends an idle period as soon as it has begun"}
)
