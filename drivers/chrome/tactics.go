package chrome

import "evbench/drivers"

// A tactic settles what a schedule leaves open. A schedule shows only the callbacks that the
// probe brackets, so each attempt makes other guesses about the rest.
type tactic struct {
	// margin is how many milliseconds each stall overshoots, since a schedule's times only just suffice.
	margin float64
	// spin keeps the thread busy where the schedule may only be waiting, which keeps idle callbacks and messages from running.
	spin bool
	// early stops well short of a deadline that the schedule only just misses.
	early bool
	// gate starts the program just after a frame, and gateIrregular does so even if the schedule's first frames are off the beat.
	gate, gateIrregular bool
	// knownTick counts the phase from a frame of an earlier trial, where there is no gate.
	knownTick bool
	// cached lets the program come from the browser's cache, where there is no gate.
	cached bool
	// message takes a line outside any callback to be a message, posted lookBack marks ahead of the frame that must overtake it.
	message  bool
	lookBack int
	// idleTimeout takes an idle callback to have run for its timeout.
	idleTimeout bool
	// yieldToInput sets a timer late if it must lose to a click or a response, by up to spread milliseconds more than is needed.
	yieldToInput bool
	spread       float64
	varies       variation
}

// A variation is how much of a plan may depart from the schedule. Each includes those before it.
type variation uint8

const (
	nothing variation = iota
	// startAndClicks picks the phase at random for a program with no frames, and sends clicks late.
	startAndClicks
	// framesAndResponses picks at random when frames come and which responses are slow.
	framesAndResponses
	// shortStalls leaves some stalls out, as real code may lose that much by itself.
	shortStalls
)

const yes, no = true, false

// tactics has a row for each attempt, the most literal first.
var tactics = [drivers.SteerAttempts]tactic{
	// margin, spin, early, gate, gateIrregular, knownTick, cached, message, lookBack, idleTimeout, yieldToInput, spread, varies
	{0.2, yes, yes, yes, no, yes, yes, yes, 0, yes, no, 0, nothing},
	{0.3, yes, yes, no, yes, no, yes, yes, 0, no, yes, 0, startAndClicks},
	{0.1, no, no, yes, no, yes, yes, yes, 1, yes, yes, 1, framesAndResponses},
	{0.6, yes, no, yes, no, no, yes, no, 2, no, no, 0, shortStalls},
	{0.1, yes, yes, no, no, yes, no, yes, 2, yes, yes, 3, shortStalls},
	{0.3, yes, yes, yes, no, no, yes, yes, 3, no, yes, 4, shortStalls},
	{1.2, yes, no, yes, yes, yes, yes, yes, 4, yes, no, 0, shortStalls},
	{0.1, no, no, no, no, no, yes, no, 4, no, yes, 6, shortStalls},
	{3, yes, yes, yes, no, yes, yes, yes, 5, yes, yes, 7, shortStalls},
	{0.2, yes, yes, yes, no, no, yes, yes, 6, no, no, 0, shortStalls},
	{0.3, yes, no, no, no, yes, no, yes, 6, yes, yes, 9, shortStalls},
	{0.1, yes, no, yes, yes, no, yes, no, 7, no, yes, 10, shortStalls},
}
