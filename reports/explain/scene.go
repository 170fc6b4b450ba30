package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
	"evbench/timeline"
)

// A Scene is a step of a trace, in words that are safe to show.
type Scene struct {
	// Step is the number of its first step in the trace.
	Step    int              `json:"-"`
	Kind    results.StepKind `json:"kind"`
	Phase   string           `json:"phase"`
	StartMS float64          `json:"start"`
	EndMS   float64          `json:"end"`
	// Time is when it starts, and Title what happens.
	Time  string `json:"time"`
	Title string `json:"title"`
	// File and Line are those of its Place.
	File   string  `json:"file,omitempty"`
	Line   int     `json:"line,omitempty"`
	Nearby *Nearby `json:"nearby,omitempty"`
	// Parts marks where the ordering parts from its rival.
	Parts bool `json:"parts,omitempty"`
	// Purpose says what an internal promise job is for.
	Purpose string `json:"purpose,omitempty"`
	// Facts say who scheduled it, when it was due and how long it took.
	Facts  []string  `json:"facts,omitempty"`
	Prints []Printed `json:"prints,omitempty"`
	Queues []Queued  `json:"queues,omitempty"`
}

// Printed is one write to stdout.
type Printed struct {
	Lines []string `json:"lines"`
	// File and Line are the innermost call of the user's own.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Stack lists the calls, innermost first.
	Stack []string `json:"stack,omitempty"`
}

// Queued is what waits in one queue.
type Queued struct {
	Name    string   `json:"name"`
	Waiting []string `json:"waiting"`
}

// Scenes words a trace. Phases that ran nothing are merged when they come in a
// row, so a scene's number, counted from 1, need not be its step's.
func Scenes(trace *results.Trace, detail Detail) []Scene {
	var scenes []Scene
	var passed []string
	foldsPackages := usesPackages(trace)
	numbers := make([]int, len(trace.Steps))
	for i, step := range trace.Steps {
		if numbers[i] > 0 {
			continue
		}
		if scene, length := fold(trace.Steps, i, foldsPackages, detail); length > 0 {
			scene.Step = i + 1
			scenes, passed = append(scenes, scene), nil
			copy(numbers[i:], slices.Repeat([]int{len(scenes)}, length))
			continue
		}
		if isQuietExit(step) {
			step.Kind = results.Pass
		}
		if step.Kind != results.Pass || len(passed) == 0 || len(passed) == mostPasses {
			scenes, passed = append(scenes, sceneOf(step, detail)), nil
		}
		numbers[i] = len(scenes)
		scene := &scenes[len(scenes)-1]
		scene.Step = cmp.Or(scene.Step, i+1)
		if step.Kind == results.Pass {
			passed = slices.Compact(append(passed, display.Visible(step.Phase)))
			scene.Title, scene.Phase, scene.EndMS = "passes through "+strings.Join(passed, ", "), "", step.EndMS
		}
		if by := step.ScheduledBy; by > 0 {
			scene.Facts = append(scene.Facts, display.Visible(fmt.Sprintf("scheduled by %s (step %d)", name(trace.Steps[by-1]), numbers[by-1])))
		}
		scene.Facts = append(scene.Facts, timing(step)...)
		scene.Queues = queued(step.Queues)
	}
	pointNearby(scenes, trace.Steps)
	return scenes
}

// Omission says what a trace leaves out, if anything.
func Omission(trace *results.Trace) string {
	switch {
	case trace.Truncated:
		return "Later steps were not recorded."
	case trace.AbridgedAfter > 0:
		return "The schedule is long, so of its later steps only those that print were recorded."
	default:
		return ""
	}
}

const mostPasses = 12

// isQuietExit reports whether a step only emits one of the process's last events, to no visible effect.
func isQuietExit(step results.Step) bool {
	return step.Kind == results.Task && step.Phase == "exit" && len(step.Prints)+len(step.Queues) == 0 && step.EndMS == step.StartMS
}

func sceneOf(step results.Step, detail Detail) Scene {
	scene := Scene{
		Kind: step.Kind, Phase: display.Visible(step.Phase), StartMS: step.StartMS, EndMS: step.EndMS,
		Time: display.MS(step.StartMS), Title: display.Visible(name(step)), Purpose: display.Visible(purpose(step)),
	}
	if !step.InPackage() || detail == Unfolded {
		scene.File, scene.Line = step.File, step.Line
	}
	if step.Kind == results.Wait {
		verb := "the loop waits"
		if step.Phase == "poll" {
			verb = "poll blocks"
		}
		scene.Title = verb + " for " + display.MS(step.EndMS-step.StartMS)
	}
	for _, print := range step.Prints {
		scene.Prints = append(scene.Prints, printed(print, detail))
	}
	return scene
}

// name is how a sentence refers to the code that a step runs.
func name(step results.Step) string {
	var what string
	switch {
	case isScript(step):
		return "the script"
	case step.Job != nil:
		return "an internal promise job" + jobWords[step.Job.Kind].name
	case step.API == "promise" && step.Line == 0:
		return "an internal promise job"
	case step.API == "promise":
		what = "the promise job"
	case step.API == "await":
		what = "the code after the await"
	case step.API == "uncaughtException", step.API == "unhandledRejection":
		what = "the " + step.API + " event" // the step is there with or without a listener
	case strings.HasSuffix(step.API, " listener"):
		what = "the " + step.API
	case step.API == "":
		what = "the " + step.Phase + " " + string(step.Kind)
	default:
		what = "the " + step.API + " callback"
	}
	return what + onLine(step.Place)
}

func isScript(step results.Step) bool {
	return step.Kind == results.Task && step.API == "script"
}

func runsCode(step results.Step) bool {
	return step.Kind != results.Wait && step.Kind != results.Pass
}

func onLine(place timeline.Place) string {
	if !place.Known() {
		return ""
	}
	return " on " + place.String()
}

func timing(step results.Step) []string {
	var facts []string
	if step.Skipped > 0 {
		facts = append(facts, "after "+display.Count(step.Skipped, "more callback")+" that printed nothing")
	}
	if timer := step.Timer; timer != nil {
		fact := fmt.Sprintf("asked at %s for %s, due at %s", display.MS(timer.ArmedMS), display.MS(timer.AskedMS), display.MS(timer.DueMS))
		if late := step.StartMS - timer.DueMS; late >= noticeable {
			fact += ", " + display.MS(late) + " late"
		}
		facts = append(facts, fact)
	}
	if runsCode(step) && step.EndMS-step.StartMS >= noticeable {
		facts = append(facts, "runs until "+display.MS(step.EndMS))
	}
	if step.StallMS > 0 {
		facts = append(facts, "the clock moves on by "+display.MS(step.StallMS)+" in or just before it")
	}
	return facts
}

func printed(print results.Print, detail Detail) Printed {
	var shown Printed
	for line := range strings.SplitSeq(print.Text, "\n") {
		shown.Lines = append(shown.Lines, display.Visible(line))
	}
	for i, frame := range print.Stack {
		place := frame.String()
		switch folded := frame.InPackage() && detail == Folded; {
		case folded && i > 0 && print.Stack[i-1].Package == frame.Package:
			continue
		case folded:
			place = frame.Package
		case frame.Function != "":
			place = frame.Function + " (" + place + ")"
		}
		if shown.Line == 0 && !frame.InPackage() {
			shown.File, shown.Line = frame.File, frame.Line
		}
		shown.Stack = append(shown.Stack, display.Visible(place))
	}
	return shown
}

func queued(queues []results.Queue) []Queued {
	var shown []Queued
	for _, queue := range queues {
		var items []string
		for _, waiting := range queue.Waiting {
			item := waiting.API + onLine(waiting.Place)
			if waiting.DueMS != nil {
				item += " (due at " + display.MS(*waiting.DueMS) + ")"
			}
			items = append(items, display.Visible(item))
		}
		items = counted(items)
		if queue.More > 0 {
			items = append(items, display.Integer(queue.More)+" more")
		}
		shown = append(shown, Queued{display.Visible(queue.Name), items})
	}
	return shown
}

// counted folds each run of equal items into one, with its length.
func counted(items []string) []string {
	folded := []string{}
	for len(items) > 0 {
		item, run := items[0], 1
		for run < len(items) && items[run] == item {
			run++
		}
		if run > 1 {
			item += fmt.Sprintf(" ×%d", run)
		}
		folded, items = append(folded, item), items[run:]
	}
	return folded
}
