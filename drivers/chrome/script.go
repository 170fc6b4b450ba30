package chrome

import (
	"encoding/json"
	"fmt"
	"strings"

	"evbench/drivers"
	"evbench/timeline"
)

const scriptComment = `<!--
Open this file in Chrome to see one ordering of a program. The first script only records what
is printed and changes timing: it spins, and starts the program at a chosen point between two
frames. Chrome alone decides what runs when. The program follows it.
-->`

// A replay is what js/standalone.js needs.
type replay struct {
	Plan   plan   `json:"plan"`
	Wanted string `json:"wanted"`
	// ReadsClock says that long numbers in the lines may differ from run to run.
	ReadsClock bool              `json:"readsClock"`
	URLs       map[string]answer `json:"urls,omitempty"`
	Notes      []string          `json:"notes"`
}

// An answer stands in for a declared URL.
type answer struct {
	TakesMs float64 `json:"takesMs"`
	Address string  `json:"address"`
}

// standalone returns a page that repeats a load at the same pace, with no server or driver.
func standalone(l *load) (drivers.Script, error) {
	program := l.site.program
	r := replay{Plan: l.plan, ReadsClock: len(l.trial.Readings) > 0, URLs: map[string]answer{}, Notes: l.site.needs()}
	for _, declared := range program.URLs {
		r.URLs[declared.Path] = answer{timeline.Milliseconds(declared.Takes), dataAddress(declared.Resource().ContentType(), declared.Body)}
	}
	r.Plan.Trial, r.Plan.Clicks = 0, nil
	if len(l.trial.Lines) > 0 {
		r.Wanted = strings.Join(l.trial.Lines, "\n") + "\n"
	}
	// Marshal escapes "<", so no line can end the script.
	encoded, err := json.Marshal(r)
	if err != nil {
		return drivers.Script{}, err
	}
	code := strings.ReplaceAll(link("standalone", string(encoded)), "</script", `<\/script`)
	markup := scriptComment + "<script>" + code + "</script>" + l.plan.Pace.markup()
	text := pageHead + markup + "\n" + scriptTag(dataAddress(javaScriptType, l.site.text), program.Module) + "\n"
	if program.Page {
		// The byte order mark stands in for the server's word on the encoding.
		text = "\ufeff" + l.site.page(markup, false)
	}
	return drivers.Script{Extension: ".html", Text: text}, nil
}

// dataAddress holds a text in an address that can still be read.
// A browser drops the line breaks, which only repeat the escaped ones.
func dataAddress(contentType, source string) string {
	var address strings.Builder
	address.WriteString("data:" + contentType + ",")
	for _, b := range []byte(source) {
		switch {
		case b == '\n':
			address.WriteString("%0A\n")
		case b < ' ' || strings.IndexByte("%#<\x7f", b) >= 0:
			fmt.Fprintf(&address, "%%%02X", b)
		default:
			address.WriteByte(b)
		}
	}
	return address.String()
}

// needs lists what the program had from the driver that a file cannot give it.
func (s *site) needs() []string {
	var notes []string
	for _, c := range s.program.Clicks {
		notes = append(notes, fmt.Sprintf("The program needs a real click on %s at %v, which a page cannot make.", c.Selector, c.At))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.scanned) > 0 {
		notes = append(notes, "The program loads other scripts, which this file does not hold.")
	}
	return notes
}
