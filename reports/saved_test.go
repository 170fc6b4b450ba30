package reports

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"evbench/results"
)

// The first schema, as a real run wrote it. Never regenerate it: users have such files.
const schema1 = "testdata/schema-1.json"

func TestASavedRunStillReads(t *testing.T) {
	file, err := results.Read(schema1)
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, render(t, Markdown, file, Style{}), "OK.", "node 20.20.2", "chrome 156", "Claim holds",
		"races the setImmediate callback on line 4", "ran from 95 to 105 ms")
}

func TestWhateverReadAcceptsCanBeShown(t *testing.T) {
	text := readFile(t, ".", schema1)
	scalars := regexp.MustCompile(`": ?(-?[\d.]+|true|false|"[\w ]*")`).FindAllStringSubmatchIndex(text, -1)
	path := filepath.Join(t.TempDir(), "results.json")
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.SampledFrom(scalars).Draw(t, "place")
		value := rapid.SampledFrom([]string{"null", "0", "-1", "2", "9223372036854775807", "1e308", `""`}).Draw(t, "value")
		if err := os.WriteFile(path, []byte(text[:at[2]]+value+text[at[3]:]), 0o644); err != nil {
			t.Fatal(err)
		}
		file, err := results.Read(path)
		if err != nil {
			return
		}
		accepted++
		for _, report := range reportFiles() {
			if err := buffered(io.Discard, results.Merge(file, file), report.write); err != nil {
				t.Fatal(err)
			}
		}
		if err := Write(io.Discard, Table, file, Style{Width: 40}); err != nil {
			t.Fatal(err)
		}
	})
	if accepted == 0 {
		t.Error("no changed file was accepted, so nothing was shown")
	}
}
