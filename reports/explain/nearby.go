package explain

import (
	"slices"

	"evbench/results"
)

// A Nearby is the line to look at during a scene that has none of its own.
type Nearby struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
	// Why completes "this line".
	Why string `json:"why"`
}

// pointNearby finds a line for each scene that lacks one, but for the script, which starts at the top.
func pointNearby(scenes []Scene, steps []results.Step) {
	for i := range scenes {
		if step := steps[scenes[i].Step-1]; scenes[i].Line == 0 && !isScript(step) {
			scenes[i].Nearby = nearby(scenes, i, steps)
		}
	}
}

func nearby(scenes []Scene, at int, steps []results.Step) *Nearby {
	step := steps[scenes[at].Step-1]
	if job := step.Job; job != nil && job.Waiter.Known() && !job.Waiter.InPackage() {
		return &Nearby{job.Waiter.File, job.Waiter.Line, "waits for this job"}
	}
	if by := step.ScheduledBy; by > 0 && steps[by-1].Known() && !steps[by-1].InPackage() {
		return &Nearby{steps[by-1].File, steps[by-1].Line, "led to this step"}
	}
	if next := slices.IndexFunc(scenes[at:], func(scene Scene) bool { return scene.Line > 0 }); next >= 0 {
		return &Nearby{scenes[at+next].File, scenes[at+next].Line, "has the next callback"}
	}
	for _, earlier := range slices.Backward(scenes[:at]) {
		if earlier.Line > 0 {
			return &Nearby{earlier.File, earlier.Line, "had the last callback"}
		}
	}
	return nil
}
