package node

import (
	"regexp"
	"strings"

	"evbench/drivers"
	"evbench/internal/lazy"
)

var (
	// warningPattern matches the lines of a warning of Node's own.
	warningPattern = lazy.Regexp("(?m)^(?:\\(node:\\d+\\) |\\(Use `\\S+ --trace-).*\n")
	// fatalPattern matches the start of the report of an uncaught error. Node and Bun
	// quote the source above a caret, and Deno starts with the error.
	fatalPattern = lazy.Regexp(`(?m)^\n?.+:\d+\n.*\n[ \t]*\^+\n|^(?:\d+ \| .*\n)+ *\^\n|^error: Uncaught `)
)

// setStderr gives a trial its stderr, and the lines of it that the program wrote itself.
func setStderr(trial *drivers.Trial, stderr string) {
	trial.Stderr = stderr[:min(len(stderr), drivers.MaxStderrBytes)]
	if stderr == "" {
		return
	}
	if trial.Exit != 0 {
		if reports := fatalPattern().FindAllStringIndex(stderr, -1); reports != nil {
			stderr = stderr[:reports[len(reports)-1][0]]
		}
	}
	trial.ErrorLines = splitLines(warningPattern().ReplaceAllString(stderr, ""))
}

// withoutProbe drops the probe's stack frames, and the source line that Node quotes above an
// uncaught error if that is the probe's: an error from a binding seems to come from its hook.
func withoutProbe(stderr, probe string) string {
	if probe == "" || !strings.Contains(stderr, probe) {
		return stderr
	}
	place := regexp.QuoteMeta(probe) + `:\d+`
	return regexp.MustCompile(`(?m)^`+place+`\r?\n.*\n *\^+\r?\n(\r?\n)?|\n +at .*`+place+`:\d+\)?`).ReplaceAllString(stderr, "")
}
