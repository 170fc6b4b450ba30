package hunt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"evbench/timeline"
)

// quotedLength keeps a minified line out of a replay.
const quotedLength = 200

// A sourceLine is a place with its text. It is the Nth, from 0, of the Of lines of its file that have that text.
type sourceLine struct {
	timeline.Place
	Text string `json:"text"`
	Nth  int    `json:"nth"`
	Of   int    `json:"of"`
}

// linesOf gives a file's lines without their indentation. One that cannot be read has none.
func linesOf(dir, file string) []string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	data, _ := os.ReadFile(file)
	var lines []string
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\uFEFF")) {
		line = strings.TrimSpace(line)
		lines = append(lines, strings.ToValidUTF8(line[:min(len(line), quotedLength)], ""))
	}
	return lines
}

func linesWith(text string, lines []string) []int {
	var numbers []int
	for i, line := range lines {
		if line == text {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func quoteLines(dir string, places []*timeline.Place) []sourceLine {
	quoted := []sourceLine{}
	for _, place := range places {
		if slices.ContainsFunc(quoted, func(line sourceLine) bool { return line.Place == *place }) {
			continue
		}
		if lines := linesOf(dir, place.File); place.Line <= len(lines) {
			text := lines[place.Line-1]
			alike := linesWith(text, lines)
			quoted = append(quoted, sourceLine{*place, text, slices.Index(alike, place.Line), len(alike)})
		}
	}
	return quoted
}

// relocate moves each place to where its text now is. A place whose text is gone, or has gained or lost a twin, stays.
func relocate(dir string, places []*timeline.Place, quoted []sourceLine) {
	moved := map[timeline.Place]int{}
	for _, line := range quoted {
		if alike := linesWith(line.Text, linesOf(dir, line.File)); len(alike) == line.Of && 0 <= line.Nth && line.Nth < line.Of {
			moved[line.Place] = alike[line.Nth]
		}
	}
	for _, place := range places {
		if line, found := moved[*place]; found {
			place.Line = line
		}
	}
}
