package results

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sound = `{"schema": 1, "future": true, "results": [
{"program": "first.js"},
{"program": "a.js", "trials": 5,
 "verdict": "agrees", "runtime": {"name": "node"},
 "orderings": [
  {"lines": ["中 12"],
   "observed": 5,
   "variable": [{"line": 0, "from": 4, "to": 6}],
   "trace": {"steps": [{},
    {"scheduled_by": 1}]}}],
 "delays": [{"histogram": {"counts": [1]}}],
 "claims": [{"standing": "broken",
   "ordering": 1}]}]}`

func read(t *testing.T, text string) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.json")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := Read(path)
	return err
}

func TestReadAcceptsUnknownFieldsAndAByteOrderMark(t *testing.T) {
	if err := read(t, "\uFEFF"+sound); err != nil {
		t.Error(err)
	}
}

func TestReadNamesTheFaultAndItsLine(t *testing.T) {
	change := func(from, to string) string { return strings.Replace(sound, from, to, 1) }
	for text, want := range map[string]string{
		"":                   ":1: not a results file",
		"program,model\n":    ":1: not a results file",
		"[1]":                ":1: not a results file",
		`{"name": "a"}`:      ":1: not a results file",
		`{"schema": 1}`:      ":1: not a results file",
		sound[:len(sound)-9]: ":13: damaged results file: unexpected end",

		"{\"results\": 3,\n\"schema\": 2}":               ":2: schema 2 is newer",
		change(`"observed": 5,`, `"observed": 5`):        ":8: damaged results file: invalid character",
		change(`"trials": 5`, `"trials": "5"`):           ":3: damaged results file: results.trials cannot be string",
		change(`"program": "a.js",`, ``):                 ":3: damaged results file: a result names no program",
		change(`"trials": 5`, `"run": 1`):                ":3: damaged results file: there is no such run",
		change(`"agrees"`, `"fine"`):                     `:4: damaged results file: unknown verdict "fine"`,
		change(`"agrees"`, `""`):                         ":4: damaged results file: a run has no verdict",
		change(`"observed": 5`, `"observed": 6`):         ":7: damaged results file: an ordering was observed 6 times in 5 trials",
		change(`"line": 0`, `"line": 1`):                 ":8: damaged results file: a variable part is on a line",
		change(`"to": 6`, `"to": 7`):                     ":8: damaged results file: a variable part does not fit",
		change(`"from": 4`, `"from": 1`):                 ":8: damaged results file: a variable part does not fit",
		change(`"to": 6}`, `"to": 6}, {"to": 5}`):        ":8: damaged results file: two variable parts overlap",
		change(`"scheduled_by": 1`, `"scheduled_by": 3`): ":10: damaged results file: a step is scheduled by a later one",
		change(`[1]`, `[-1]`):                            ":11: damaged results file: a histogram",
		change(`"broken"`, `"bent"`):                     ":12: damaged results file: unknown standing",
		change(`"ordering": 1`, `"ordering": 2`):         ":13: damaged results file: a claim's counter-example",
	} {
		if err := read(t, text); err == nil || !strings.Contains(err.Error(), "results.json"+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
