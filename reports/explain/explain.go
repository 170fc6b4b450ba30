// Package explain says, from the model's traces alone, why a program prints what it does.
package explain

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// Write steps through one ordering of a result, counted from 1.
func Write(w io.Writer, result results.Result, number int, detail Detail, style display.Style) error {
	if err := Check(result, number); err != nil {
		return err
	}
	ordering := result.Orderings[number-1]
	p := page{style: style}
	p.title(result, number)
	p.parting(result, number)
	if late := LateTimers(ordering.Trace); len(late) > 0 {
		p.heading("Late timers")
		for _, sentence := range late {
			p.say(display.Plain.Say(sentence))
		}
	}
	p.heading("Output")
	p.say(display.Outputs([]results.Ordering{ordering}, mostLines)[0]...)
	if gist := display.StderrGist(ordering.Stderr); gist != "" {
		p.say(display.Faint.Say("Stderr:"), display.Plain.Quote(gist))
	}
	p.heading("Steps")
	p.steps(Scenes(ordering.Trace, detail), result)
	if omission := Omission(ordering.Trace); omission != "" {
		p.say(display.Doubt.Say(omission))
	}
	p.others(result, number)
	_, err := io.WriteString(w, p.text.String())
	return err
}

const (
	mostLines  = 40
	mostOthers = 8
)

// Check says why an ordering cannot be explained, if it cannot.
func Check(result results.Result, number int) error {
	if result.Error != "" {
		return errors.New(display.Visible(result.Error))
	}
	if err := checkNumber(result, number); err != nil {
		return errors.New(display.Visible(result.Program + ": " + err.Error()))
	}
	return nil
}

func checkNumber(result results.Result, number int) error {
	count := len(result.Orderings)
	switch {
	case count == 0:
		return errors.New(strings.TrimSuffix("the model has no ordering to explain: "+result.Reason, ": "))
	case number < 1 || number > count:
		return fmt.Errorf("there is no ordering %d: the program has %s", number, display.Count(count, "ordering"))
	case result.Orderings[number-1].Trace == nil:
		return fmt.Errorf("the model has no trace of ordering %d", number)
	default:
		return nil
	}
}

// A page is an explanation being written.
type page struct {
	style display.Style
	text  strings.Builder
}

func (p *page) write(lead display.Piece, text ...display.Piece) {
	p.text.WriteString(p.style.Paragraph(lead, text))
}

func (p *page) say(text ...display.Piece) {
	p.write(display.Plain.Say("  "), text...)
}

func (p *page) heading(title string) {
	p.text.WriteString("\n")
	p.write(display.Piece{}, display.Strong.Say(title))
}

func whichOrdering(result results.Result, number int) string {
	place := fmt.Sprintf("ordering %d of %s", number, display.Integer(len(result.Orderings)))
	if len(result.Orderings) == 1 && result.Complete {
		place = "the only ordering"
	}
	if needs := display.Needs(result.Orderings[number-1]); needs != "" {
		place += ", which needs " + needs
	}
	return place
}

func (p *page) title(result results.Result, number int) {
	ordering := result.Orderings[number-1]
	p.write(display.Piece{}, display.Strong.Quote(result.Program), display.Plain.Say("· model "+result.FullModel()+" · "+whichOrdering(result, number)))
	if len(ordering.Assumes) > 0 {
		p.say(display.Doubt.Say("Assumes:"), display.Plain.Say(ordering.Assumes.String()+"."))
	}
	if result.Reason != "" {
		p.say(display.Doubt.Say("Note:"), display.Plain.Say(result.Reason))
	}
	for _, note := range result.Notes {
		p.say(display.Doubt.Say("Note:"), display.Plain.Say(note))
	}
}

func (p *page) parting(result results.Result, number int) {
	parting, found := Cause(result, number)
	if !found {
		return
	}
	p.heading("Where the orderings part")
	text := display.Text{display.Plain.Say("At the start,")}
	if parting.Line > 0 {
		shared := display.Marked(result.Orderings[number-1])[parting.Line-1]
		text = display.Text{display.Plain.Say("After"), quoted(display.Plain, shared), display.Faint.Say(fmt.Sprintf("(line %d of the output),", parting.Line))}
	}
	text = append(text, next(result, parting.First, parting.Line)...)
	text = append(text, display.Plain.Say("where"))
	text = append(text, next(result, parting.Second, parting.Line)...)
	text[len(text)-1].Text += "."
	p.say(text...)
	p.say(display.Plain.Say(cmp.Or(parting.Sentence, "The recorded steps stop short of that, so they do not show why.")))
}

// next says what an ordering does at a line of the output.
func next(result results.Result, number, line int) display.Text {
	ordering := result.Orderings[number-1]
	if line == len(ordering.Lines) {
		return display.Text{display.Plain.Say(fmt.Sprintf("ordering %d ends with exit code %d", number, ordering.Exit))}
	}
	return display.Text{display.Plain.Say(fmt.Sprintf("ordering %d prints", number)), quoted(display.Accent, display.Marked(ordering)[line])}
}

func quoted(tone display.Tone, line string) display.Piece {
	return tone.Quote(`"` + display.Clip(line, 60) + `"`)
}

func (p *page) others(result results.Result, number int) {
	if len(result.Orderings) == 1 {
		return
	}
	p.heading("Other orderings (--ordering N explains one)")
	shown := result.Orderings[:min(len(result.Orderings), mostOthers)]
	for i, output := range display.Outputs(shown, mostLines/2) {
		if needs := display.Needs(shown[i]); needs != "" {
			output = append(output, display.Faint.Say("(needs "+needs+")"))
		}
		if i+1 != number {
			p.write(display.Plain.Say(fmt.Sprintf("  %d  ", i+1)), output...)
		}
	}
	if len(shown) < len(result.Orderings) {
		p.say(display.Faint.Say(fmt.Sprintf("and so on, up to %d", len(result.Orderings))))
	}
}
