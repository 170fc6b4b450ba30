package execution

// The effort of each kind of work, in units of about a microsecond.
const (
	// workEffort is for one of the engine's units, and rehearsalEffort for a callback in a rehearsal.
	workEffort, rehearsalEffort = 200, 20
	// The engine reads this many nodes of the heap, and the solver takes this many steps, in one unit.
	nodesPerUnit, solverStepsPerUnit = 8, 150
)

// effort is what the execution has cost. It counts work and not time, so it is the same on every machine.
func (x *Execution) effort() int {
	return 60 + workEffort*x.VM.Work() + 2*(x.hostCalls+x.tasks+x.jobs) + len(x.outcome.Lines) +
		x.Clock.Effort/solverStepsPerUnit + x.VM.NodesRead/nodesPerUnit + x.rehearsed
}
