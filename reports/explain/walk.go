package explain

import (
	"cmp"

	"evbench/results"
)

// Walk words the trace of an ordering, and marks the scene at which it parts from its rival. The parting may be zero.
func Walk(result results.Result, number int, parting Parting, detail Detail) []Scene {
	scenes := Scenes(result.Orderings[number-1].Trace, detail)
	step := parting.stepIn(result, number)
	for i := range scenes {
		scenes[i].Parts = scenes[i].Step <= step && (i+1 == len(scenes) || step < scenes[i+1].Step)
	}
	return scenes
}

// Rival is the other ordering of the two, or 0 for a zero parting.
func (p Parting) Rival(number int) int {
	if number == p.First {
		return p.Second
	}
	return p.First
}

// stepIn numbers the step that wins the race in one of the two orderings, or else prints its first different line, or else is its last.
func (p Parting) stepIn(result results.Result, number int) int {
	if p.First == 0 {
		return 0
	}
	won := p.Steps[0]
	if number == p.Second {
		won = p.Steps[1]
	}
	whole := schedule{steps: result.Orderings[number-1].Trace.Steps}
	return cmp.Or(won, whole.printer(p.Line)+1, len(whole.steps))
}
