package execution

import "time"

// About how long the model's own Go code takes. The engine has its rates in engine/effort.go.
const (
	executionTime, hostCallTime, callbackTime = 40 * time.Microsecond, 2 * time.Microsecond, 2 * time.Microsecond
	lineTime, solverStepTime                  = 3 * time.Microsecond, 7 * time.Nanosecond
)

// effort is what the execution has cost, in microseconds. It counts work and not time, so it is the same on every machine.
func (x *Execution) effort() int {
	return int((executionTime + x.VM.Effort() + time.Duration(x.hostCalls)*hostCallTime + time.Duration(x.tasks+x.jobs)*callbackTime +
		time.Duration(len(x.outcome.Lines))*lineTime + time.Duration(x.Clock.Effort)*solverStepTime) / time.Microsecond)
}
