package explain

import (
	"fmt"
	"slices"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

const (
	// A column is laid out in characters of a monospaced font, as a picture cannot measure its text.
	columnWidth, gutterWidth = 56, 9
	mostScenes               = 24
	mostPrintedLines         = 6
)

// Picture draws the timeline of an ordering as SVG, beside that of its rival unless the parting is zero.
// The orderings must have traces.
func Picture(result results.Result, number int, parting Parting, detail Detail) string {
	numbers := []int{number}
	if parting.First > 0 {
		numbers = []int{parting.First, parting.Second}
	}
	width := len(numbers)*(columnWidth+2) - 2
	var c canvas
	top := c.paragraph(0, 0, width, "strong", result.Program)
	top = c.paragraph(0, top, width, "faint", "model "+result.FullModel()+", virtual time") + 0.7
	bottom := top
	for i, own := range numbers {
		left := i * (columnWidth + 2)
		row := c.paragraph(left, top, columnWidth, "strong", pictureHeading(result, own)) + 0.5
		row = c.timeline(left, row, Walk(result, own, parting, detail))
		bottom = max(bottom, c.paragraph(left, row, columnWidth, "faint", pictureEnding(result.Orderings[own-1])))
	}
	bottom = c.paragraph(0, bottom+0.3, width, "", parting.Sentence)
	return c.document("How "+result.Program+" runs on the event loop", width, bottom)
}

func pictureHeading(result results.Result, number int) string {
	heading := whichOrdering(result, number)
	return strings.ToUpper(heading[:1]) + heading[1:]
}

func pictureEnding(ordering results.Ordering) string {
	var sentences []string
	if ordering.Exit != 0 {
		sentences = append(sentences, fmt.Sprintf("It ends with exit code %d.", ordering.Exit))
	}
	if ordering.Endless {
		sentences = append(sentences, "It goes on without end.")
	}
	return strings.TrimSpace(strings.Join(append(sentences, Omission(ordering.Trace)), " "))
}

// timeline draws scenes downwards from a row, and returns the row below them.
func (c *canvas) timeline(left int, row float64, scenes []Scene) float64 {
	scenes = slices.DeleteFunc(scenes, func(scene Scene) bool { return scene.Kind == results.Pass && !scene.Parts })
	next := 0
	for _, at := range pictured(scenes) {
		if at > next {
			c.rail(left+gutterWidth, row, row+1.5, "gap")
			row = c.paragraph(left+gutterWidth+2, row, columnWidth, "faint", "("+display.Count(at-next, "more step")+")") + 0.5
		}
		row, next = c.scene(left, row, scenes[at], at == len(scenes)-1), at+1
	}
	return row
}

// pictured picks the scenes that there is room for: the ends, those around the parting, and then those that print.
func pictured(scenes []Scene) []int {
	parts := slices.IndexFunc(scenes, func(scene Scene) bool { return scene.Parts })
	rank := func(at int) int {
		switch {
		case at < 3 || at >= len(scenes)-2 || parts >= 0 && parts-2 <= at && at <= parts+3:
			return 0
		case len(scenes[at].Prints) > 0:
			return 1
		}
		return 2
	}
	places := make([]int, len(scenes))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return rank(a) - rank(b) })
	return slices.Sorted(slices.Values(places[:min(len(places), mostScenes)]))
}

func (c *canvas) scene(left int, top float64, scene Scene, isLast bool) float64 {
	const width = columnWidth - gutterWidth - 3
	rail := left + gutterWidth
	lane := scene.Phase
	if scene.Kind == results.Tick || scene.Kind == results.Microtask {
		lane = string(scene.Kind)
	}
	if scene.Parts {
		lane = strings.TrimPrefix(lane+" · the orderings part here", " · ")
	}
	kind := map[results.StepKind]string{results.Task: "task", results.Tick: "tick", results.Microtask: "microtask"}[scene.Kind]
	if kind == "" {
		kind = "faint"
	}
	c.text(rail-1, top, "faint time", scene.Time)
	row := c.paragraph(rail+2, top, width, "strong "+kind, lane)
	row = c.paragraph(rail+2, row, width, "", scene.Title)
	var lines []string
	for _, print := range scene.Prints {
		lines = append(lines, print.Lines...)
	}
	for _, line := range lines[:min(len(lines), mostPrintedLines)] {
		c.text(rail+2, row, "print", "›")
		row = max(c.paragraph(rail+4, row, width-2, "strong print", display.Clip(line, 2*width)), row+1)
	}
	if more := len(lines) - mostPrintedLines; more > 0 {
		row = c.paragraph(rail+4, row, width, "faint", "("+display.Count(more, "more line")+")")
	}
	if scene.Step == 1 {
		row = c.paragraph(rail+2, row, width, "faint", leftWaiting(scene))
	}
	if scene.Parts {
		c.band(left, top, columnWidth, row)
	}
	if !isLast {
		c.rail(rail, top, row+0.5, "")
	}
	c.dot(rail, top, kind)
	return row + 0.5
}

// leftWaiting says what the script has set going, which the rest of a picture then runs.
func leftWaiting(scene Scene) string {
	var items []string
	for _, queue := range scene.Queues {
		items = append(items, queue.Waiting...)
	}
	if len(items) == 0 {
		return ""
	}
	return display.Clip("then waiting: "+strings.Join(items, ", "), 3*columnWidth)
}
