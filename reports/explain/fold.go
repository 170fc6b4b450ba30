package explain

import (
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// Detail says how much is shown of what happens inside packages, and of steps that repeat.
type Detail bool

// The levels of detail.
const (
	// Folded makes one scene of a package's steps in a row, and one entry of its calls on a stack.
	// It also makes one scene of the middle of a long run of like steps.
	Folded   Detail = false
	Unfolded Detail = true
)

// Unfolds reports whether a trace has anything to unfold.
func Unfolds(trace *results.Trace) bool {
	for at := range trace.Steps {
		if repeats(trace.Steps, at) > 0 {
			return true
		}
	}
	return usesPackages(trace)
}

// fold gives the scene that stands for the steps from an index on, and how many those are. That is 0 if there is none.
func fold(steps []results.Step, at int, packages bool, detail Detail) (Scene, int) {
	if detail == Unfolded {
		return Scene{}, 0
	}
	if packages {
		if length := packageRun(steps[at:]); length > 1 {
			return packageScene(steps[at : at+length]), length
		}
	}
	length := repeats(steps, at)
	if length == 0 {
		return Scene{}, 0
	}
	scene := foldedScene(steps[at : at+length])
	scene.Title = display.Visible(name(steps[at]) + ", " + display.Count(length, "more time"))
	if !steps[at].InPackage() {
		scene.File, scene.Line = steps[at].File, steps[at].Line
	}
	return scene, length
}

// fewestRepeats is the shortest run that is worth folding.
const fewestRepeats = 10

// repeats counts the silent steps from an index on that are like the one before them, but for the last, or gives 0 for a short run.
func repeats(steps []results.Step, at int) (length int) {
	if at == 0 || !runsCode(steps[at]) {
		return 0
	}
	first := steps[at-1]
	for _, step := range steps[at:] {
		if step.Kind != first.Kind || step.Phase != first.Phase || step.API != first.API || step.Place != first.Place || len(step.Prints) > 0 {
			break
		}
		length++
	}
	if length < fewestRepeats {
		return 0
	}
	return length - 1
}

func usesPackages(trace *results.Trace) bool {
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

func packageScene(steps []results.Step) Scene {
	var packages []string
	for _, step := range steps {
		if step.Package != "" && !slices.Contains(packages, step.Package) {
			packages = append(packages, step.Package)
		}
	}
	scene := foldedScene(steps)
	scene.Title = display.Visible(display.Count(len(steps), "step") + " inside " + strings.Join(packages, ", "))
	if len(packages) == 0 {
		scene.Title = display.Count(len(steps), "internal promise job")
	}
	return scene
}

// foldedScene stands for a run of steps. The queues are those after its last.
func foldedScene(steps []results.Step) Scene {
	last := steps[len(steps)-1]
	whole := results.Step{Kind: steps[0].Kind, Phase: steps[0].Phase, StartMS: steps[0].StartMS, EndMS: last.EndMS}
	for _, step := range steps {
		whole.StallMS += step.StallMS
	}
	scene := sceneOf(whole, Folded)
	scene.Facts, scene.Queues = timing(whole), queued(last.Queues)
	return scene
}
