package drivers

import (
	"strconv"
	"strings"

	"evbench/programs"
	"evbench/timeline"
)

// Locate names the place of a call from the stack that a probe gives for it: a script's
// name and a line for each frame, each followed by a NUL. pathOf gives a script's file.
func Locate(program *programs.Program, stack string, pathOf func(script string) string) timeline.Place {
	fields := strings.Split(stack, "\x00")
	return program.Locate(func(yield func(programs.Frame) bool) {
		for ; len(fields) > 2; fields = fields[2:] {
			line, err := strconv.Atoi(fields[1])
			if err == nil && !yield(programs.Frame{Path: pathOf(fields[0]), Line: line}) {
				return
			}
		}
	})
}
