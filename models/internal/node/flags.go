package node

import (
	"fmt"
	"slices"
	"strings"
)

const rejectionsFlag = "--unhandled-rejections"

// harmlessFlags start the flags that change neither stdout nor the order of callbacks.
var harmlessFlags = []string{
	"--no-warnings", "--no-deprecation", "--disable-warning", "--enable-source-maps", "--max-old-space-size", "--max-semi-space-size",
	"--trace-warnings", "--trace-deprecation", "--trace-uncaught", "--trace-exit", "--trace-sync-io", "--trace-sigint", "--trace-event",
}

// readFlags finds the mode for unhandled rejections, and words a note for each flag that may matter and is not modelled.
func readFlags(flags []string) (mode string, notes []string) {
	for i, flag := range flags {
		name, value, joined := strings.Cut(flag, "=")
		name = strings.ReplaceAll(name, "_", "-")
		switch {
		case name == rejectionsFlag && joined:
			mode = value
		case name == rejectionsFlag && i+1 < len(flags):
			mode = flags[i+1]
		case !strings.HasPrefix(flag, "-"):
		case !slices.ContainsFunc(harmlessFlags, func(start string) bool { return strings.HasPrefix(name, start) }):
			notes = append(notes, fmt.Sprintf("The model ignores the flag %s.", name))
		}
	}
	return mode, notes
}
