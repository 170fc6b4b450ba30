package models

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"evbench/programs"
)

// A race is a program with what a real runtime printed for it, the commonest first.
type race struct {
	Name, Model, Source string
	Seen                []struct{ Lines []string }
}

func TestTheUsualOrderingIsListedFirst(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	data, err := os.ReadFile("testdata/races.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	total, right := 0, 0
	for line := range bytes.Lines(data) {
		var r race
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), r.Name)
		if err := os.WriteFile(path, []byte(r.Source), 0o600); err != nil {
			t.Fatal(err)
		}
		first := predict(t, open(t, r.Model, programs.Load([]string{path}, nil)[0]), 10*ms).Orderings[0]
		total++
		if first.Matches(r.Seen[0].Lines, 0, false) {
			right++
		} else {
			t.Logf("%s lists %q first, and usually prints %q", r.Name, first.Lines, r.Seen[0].Lines)
		}
	}
	t.Logf("%d of %d are listed first", right, total)
	if total == 0 || 10*right < 9*total {
		t.Error("that is under 90%")
	}
}
