package harness

import (
	"evbench/programs"
	"evbench/results"
	"evbench/timeline"
)

// longestSource keeps a bundle or a large package out of the stored results.
const longestSource = 100 << 10

// sourcesOf reads the other files that the traces point into.
func sourcesOf(program *programs.Program, orderings []results.Ordering) map[string]string {
	sources, read := map[string]string{}, map[string]bool{"": true}
	add := func(place timeline.Place) {
		if read[place.File] {
			return
		}
		read[place.File] = true
		if text := program.TextOf(place.File); text != "" && len(text) <= longestSource {
			sources[place.File] = text
		}
	}
	for _, ordering := range orderings {
		if ordering.Trace == nil {
			continue
		}
		for _, step := range ordering.Trace.Steps {
			add(step.Place)
			for _, print := range step.Prints {
				for _, frame := range print.Stack {
					add(frame.Place)
				}
			}
		}
	}
	if len(sources) == 0 {
		return nil
	}
	return sources
}
