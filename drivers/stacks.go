package drivers

import (
	"strconv"
	"strings"

	"evbench/programs"
	"evbench/timeline"
)

// Locate names the place of a call from the stack that a probe gives for it: a script's name, a line
// and a column for each frame, each followed by a NUL. onDisk turns a frame in a script into one in its file.
func Locate(program *programs.Program, stack string, onDisk func(programs.Frame) programs.Frame) timeline.Place {
	fields := strings.Split(stack, "\x00")
	return program.Locate(func(yield func(programs.Frame) bool) {
		for ; len(fields) > 3; fields = fields[3:] {
			line, err := strconv.Atoi(fields[1])
			column, _ := strconv.Atoi(fields[2])
			if err == nil && !yield(onDisk(programs.Frame{Path: fields[0], Line: line, Column: column})) {
				return
			}
		}
	})
}
