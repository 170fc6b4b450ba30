package node

import (
	"slices"
	"strings"
)

const rejectionsFlag = "--unhandled-rejections"

// harmlessFlags start the flags that change neither stdout nor the order of callbacks.
var harmlessFlags = []string{
	"--no-warnings", "--disable-warning", "--enable-source-maps", "--max-old-space-size", "--max-semi-space-size",
	"--experimental-strip-types", "--experimental-transform-types",
	"--trace-warnings", "--trace-deprecation", "--trace-uncaught", "--trace-exit", "--trace-sync-io", "--trace-sigint", "--trace-event",
}

// libraryFlags are those that the library obeys.
var libraryFlags = []string{"--no-deprecation", "--throw-deprecation", "--expose-gc"}

// readFlags finds the mode for unhandled rejections, and the first flag that may matter and is not modelled.
func readFlags(flags []string) (mode, unmodelled string) {
	for i, flag := range flags {
		name, value, joined := strings.Cut(flag, "=")
		name = strings.ReplaceAll(name, "_", "-")
		switch {
		case name == rejectionsFlag && joined:
			mode = value
		case name == rejectionsFlag && i+1 < len(flags):
			mode = flags[i+1]
		case name == "--conditions" && joined: // newResolver obeys it
		case !strings.HasPrefix(flag, "-") || slices.Contains(libraryFlags, name):
		case !slices.ContainsFunc(harmlessFlags, func(start string) bool { return strings.HasPrefix(name, start) }):
			return mode, name
		}
	}
	return mode, ""
}
