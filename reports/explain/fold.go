package explain

import (
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// Detail says how much of what happens inside packages is shown.
type Detail bool

// The levels of detail.
const (
	// Folded makes one scene of a package's steps in a row, and one entry of its calls on a stack.
	Folded   Detail = false
	Unfolded Detail = true
)

// UsesPackages reports whether a trace shows any code of a package, and so has anything to unfold.
func UsesPackages(trace *results.Trace) bool {
	inPackage := func(print results.Print) bool {
		return slices.ContainsFunc(print.Stack, func(frame results.Frame) bool { return frame.Package != "" })
	}
	return slices.ContainsFunc(trace.Steps, func(step results.Step) bool { return step.Package != "" || slices.ContainsFunc(step.Prints, inPackage) })
}

// packageRun counts the silent steps at the start of a list that are a package's, or promise jobs with no code of their own.
func packageRun(steps []results.Step) int {
	for i, step := range steps {
		hidden := step.InPackage() || step.Kind == results.Microtask && !step.Known()
		if !hidden || len(step.Prints) > 0 || step.Timer != nil || i > 0 && step.Kind == results.Task {
			return i
		}
	}
	return len(steps)
}

// foldedScene stands for a run of steps. The queues are those after its last.
func foldedScene(steps []results.Step) Scene {
	var packages []string
	last := steps[len(steps)-1]
	whole := results.Step{Kind: steps[0].Kind, Phase: steps[0].Phase, StartMS: steps[0].StartMS, EndMS: last.EndMS}
	for _, step := range steps {
		whole.StallMS += step.StallMS
		if step.Package != "" && !slices.Contains(packages, step.Package) {
			packages = append(packages, step.Package)
		}
	}
	scene := sceneOf(whole, Folded)
	scene.Title = display.Visible(display.Count(len(steps), "step") + " inside " + strings.Join(packages, ", "))
	if len(packages) == 0 {
		scene.Title = display.Count(len(steps), "internal promise job")
	}
	scene.Facts, scene.Queues = timing(whole), queued(last.Queues)
	return scene
}
