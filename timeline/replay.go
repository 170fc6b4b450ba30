package timeline

import "time"

// Progress is how much of a real trial a model has matched.
type Progress struct{ Lines, Marks int }

// An Expectation says when the model has a callback ready: After the mark From.
type Expectation struct {
	// Mark and From are indexes into the trial's marks.
	Mark, From int
	After      time.Duration
	// Busy is the time spent in busy-waits since the mark before it.
	Busy time.Duration
	// Unmeasured says that code which no mark brackets ran just ahead of it.
	Unmeasured bool
}
