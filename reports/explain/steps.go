package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"evbench/reports/display"
	"evbench/results"
)

const (
	mostPrints  = 50
	longestLine = 300
	// roomy is the least width at which details line up under a step's title.
	roomy = 100
)

// steps writes a line for each scene, with its details under it.
func (p *page) steps(scenes []Scene, result results.Result) {
	files := map[string][]string{"": slices.Collect(strings.Lines(result.Source))}
	for file, source := range result.Sources {
		files[file] = slices.Collect(strings.Lines(source))
	}
	numberWidth, timeWidth, phaseWidth := len(strconv.Itoa(len(scenes))), 0, 0
	for _, scene := range scenes {
		timeWidth, phaseWidth = max(timeWidth, len(scene.Time)), max(phaseWidth, utf8.RuneCountInString(scene.Phase))
	}
	var waiting []Queued
	for i, scene := range scenes {
		lead := fmt.Sprintf("  %*d  %*s  %-*s  ", numberWidth, i+1, timeWidth, scene.Time, phaseWidth, scene.Phase)
		p.write(display.Accent.Say(lead), title(scene)...)
		indent := utf8.RuneCountInString(lead)
		if p.style.Columns() < roomy {
			indent = numberWidth + 6
		}
		detail := func(label string, text ...display.Piece) {
			p.write(display.Faint.Say(fmt.Sprintf("%*s%-8s", indent, "", label)), text...)
		}
		if lines := files[scene.File]; 0 < scene.Line && scene.Line <= len(lines) {
			detail("source", display.Plain.Quote(display.Clip(strings.TrimSpace(lines[scene.Line-1]), longestLine)))
		}
		if scene.Purpose != "" {
			detail("why", display.Plain.Say(scene.Purpose))
		}
		if len(scene.Facts) > 0 {
			detail("when", display.Plain.Say(strings.Join(scene.Facts, "; ")))
		}
		writePrints(scene.Prints, detail)
		if !slices.EqualFunc(waiting, scene.Queues, Queued.equal) && scene.Kind != results.Pass {
			waiting = scene.Queues
			writeQueues(waiting, detail)
		}
	}
}

func title(scene Scene) display.Text {
	switch scene.Kind {
	case results.Pass:
		return display.Text{display.Faint.Say(scene.Title)}
	case results.Wait:
		return display.Text{display.Doubt.Say(scene.Title)}
	case results.Task:
		return display.Text{display.Strong.Say(scene.Title)}
	default:
		return display.Text{display.Plain.Say(string(scene.Kind) + ":"), display.Strong.Say(scene.Title)}
	}
}

func writePrints(prints []Printed, detail func(string, ...display.Piece)) {
	for _, print := range prints[:min(len(prints), mostPrints)] {
		text := display.Text{display.Good.Quote(`"` + display.Clip(strings.Join(print.Lines, `\n`), longestLine) + `"`)}
		joint := "at "
		for _, frame := range print.Stack {
			text, joint = append(text, display.Faint.Quote(joint+frame)), "← "
		}
		detail("prints", text...)
	}
	if more := len(prints) - mostPrints; more > 0 {
		detail("prints", display.Faint.Say("("+display.Count(more, "more time")+")"))
	}
}

func writeQueues(queues []Queued, detail func(string, ...display.Piece)) {
	label := "queues"
	if len(queues) == 0 {
		detail(label, display.Faint.Say("all empty"))
	}
	for _, queue := range queues {
		detail(label, display.Plain.Say(queue.Name+":"), display.Faint.Say(strings.Join(queue.Waiting, ", ")))
		label = ""
	}
}

func (q Queued) equal(other Queued) bool {
	return q.Name == other.Name && slices.Equal(q.Waiting, other.Waiting)
}
