package chrome

// framePeriod is the time between headless Chrome's frames, in milliseconds like all times of a pace.
const framePeriod = 1000.0 / 60

// A pace tells js/pace.js how to change a trial's timing.
type pace struct {
	// Gate keeps the program from starting until a frame has just run.
	Gate bool `json:"-"`
	// Phase is how long after that frame's boundary it starts. Past framePeriod,
	// the next frame is already waiting.
	Phase float64 `json:"phase"`
	// Tick is a known boundary, in Unix time, for Phase to count from where there is no gate.
	Tick float64 `json:"tick,omitzero"`
	// Seed asks for random stalls in place of Steps.
	Seed  uint32 `json:"seed,omitzero"`
	Steps []step `json:"steps,omitempty"`
}

// A step is what to do at one mark.
type step struct {
	// Mark is "op.kind.index.n", for the nth such mark.
	Mark string `json:"mark"`
	// Armed is the ideal time of the Arm of a timer or a task. The real one is later by its lag.
	Armed *float64 `json:"armed,omitempty"`
	// Before holds back the mark, Then the code that follows it, and After the end of its task.
	Before []hold `json:"before,omitempty"`
	Then   []hold `json:"then,omitempty"`
	After  []hold `json:"after,omitempty"`
}

// A hold is a spin until a time, counted from the script's start. Real code takes
// time, so the greatest lag so far is added.
type hold struct {
	At float64 `json:"at"`
	// Timer adds that timer's lag only, and Exact adds none.
	Timer *int `json:"timer,omitempty"`
	Exact bool `json:"exact,omitzero"`
}

// markup is what the page needs ahead of its first script. p may be nil.
func (p *pace) markup() string {
	if p == nil || !p.Gate {
		return ""
	}
	return `<script>` + hook + `gate()</script>`
}
