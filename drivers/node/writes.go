package node

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"evbench/drivers"
	"evbench/internal/lazy"
	"evbench/programs"
	"evbench/runtimes"
)

var (
	writingCalls = lazy.Regexp(`\b(writeFile|appendFile|createWriteStream|unlink|rm|rmdir|rename|mkdir|mkdtemp|copyFile|cp|truncate|` +
		`symlink|link|chmod|chown|utimes)(Sync)?\b|\bopen(Sync)?\(.*['"](r\+|[wa][xs]?\+?)['"]`)
	// unseenWriters write without passing js/writes.js.
	unseenWriters = lazy.Regexp(`['"](node:|bun:)?(child_process|cluster|sqlite|wasi)['"]|\bWorker\s*\(|\b(Deno|Bun)\.`)
)

// MayWrite says whether a program's text suggests that it writes. The probe catches what this misses,
// but only by giving up a trial, which would make a rare write rarer in the counts.
func MayWrite(kind runtimes.Kind, program *programs.Program) bool {
	code := program.Graph()
	return writesUnseen(code, kind) || code.MayUse("fs") && writingCalls().MatchString(code.Text())
}

// writesUnseen is wider for Deno and Bun, whose writes no probe watches.
func writesUnseen(code programs.Graph, kind runtimes.Kind) bool {
	reachesFiles := func(module string) bool {
		return strings.HasPrefix(module, "fs") || !slices.Contains(strings.Fields(statelessModules+" net worker_threads"), module)
	}
	return unseenWriters().MatchString(code.Text()) || kind != runtimes.Node && (code.Opaque || slices.ContainsFunc(code.Builtins, reachesFiles))
}

// readWrites reads what js/writes.js left: one JSON object on each line.
func readWrites(path string) (writes drivers.Writes, found bool, err error) {
	log, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return writes, false, nil
	}
	for line := range bytes.Lines(log) {
		var entry drivers.Writes
		// A line is cut short only by a kill, before the write that it announces.
		if json.Unmarshal(line, &entry) == nil {
			writes.Made, writes.Changed = append(writes.Made, entry.Made...), append(writes.Changed, entry.Changed...)
			writes.Unseen = writes.Unseen || entry.Unseen
		}
	}
	return writes, true, errors.Join(err, os.Remove(path))
}
