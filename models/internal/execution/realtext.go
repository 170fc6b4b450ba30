package execution

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"evbench/internal/cache"
	"evbench/internal/lazy"
	"evbench/lines"
	"evbench/models/internal/dialect"
	"evbench/models/internal/engine"
)

// localPattern matches a date, a time or a number as the model's toLocaleString writes it.
var localPattern = sync.OnceValue(func() *regexp.Regexp {
	const day, time = `\d\d?/\d\d?/\d+`, `\d\d?:\d\d:\d\d [AP]M`
	return regexp.MustCompile(day + `(?:, ` + time + `)?|` + time + `|-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|-?∞`)
})

// hostLocalized takes text that a real runtime writes in the user's locale, and the model in American English.
func (x *Execution) hostLocalized(text string) {
	if x.output.localized == nil {
		x.output.localized = map[string]bool{}
	}
	if localPattern().MatchString(text) && !x.output.localized[text] {
		x.output.localized[text] = false
	}
}

// findLocalized gives the parts of a line that are in the user's locale.
func (o *output) findLocalized(line string) (parts []lines.Part) {
	if len(o.localized) == 0 {
		return nil
	}
	var search func(from, to int)
	search = func(from, to int) {
		for _, at := range localPattern().FindAllStringIndex(line[from:to], -1) {
			part := lines.Part{From: from + at[0], To: from + at[1], Kind: lines.Value, Local: true}
			if _, made := o.localized[part.In(line)]; made {
				o.localized[part.In(line)] = true
				parts = append(parts, part)
			} else if comma := strings.Index(part.In(line), ", "); comma >= 0 {
				// The program has joined a date and a time itself.
				search(part.From, part.From+comma)
				search(part.From+comma, part.To)
			}
		}
	}
	search(0, len(line))
	return parts
}

// reworkedLocalized reports whether some text in the user's locale was not printed whole.
func (o *output) reworkedLocalized() bool {
	for _, printed := range o.localized {
		if !printed {
			return true
		}
	}
	return false
}

// inexactPattern finds the operator and the functions that ECMAScript lets each engine approximate:
// https://tc39.es/ecma262/#sec-function-properties-of-the-math-object
var inexactPattern = sync.OnceValue(func() *regexp.Regexp {
	const names = `\b(?:pow|exp|expm1|log|log1p|log2|log10|a?(?:sin|cos|tan)h?|atan2|cbrt|hypot)\b`
	return regexp.MustCompile(`[\w)\]]\s*\*\*=?\s*[\w(.+-]|\bMath\s*\.\s*` + names + `|\}\s*=\s*Math\b|\bMath\s*\[`)
})

// noteSource keeps a source of the program, and looks in it for arithmetic whose last digits differ between engines.
func (r *Realm) noteSource(file, source string) {
	if strings.HasPrefix(file, libraryPrefix) || slices.Contains(r.sources, source) {
		return
	}
	r.sources = append(r.sources, source)
	if !r.Inexact && (strings.Contains(source, "**") || strings.Contains(source, "Math")) {
		r.Inexact = scanOnce("inexact", source, func(source string) string { return inexactPattern().FindString(source) }) != ""
	}
}

// hostReword gives an error's message in V8's words, and remembers which of them only a real runtime can give.
func (x *Execution) hostReword(original string) string {
	text, open := dialect.Reword(original, x.sources...)
	known := slices.ContainsFunc(x.output.reworded, func(m *message) bool { return m.text == text })
	if len(open) > 0 && !known && len(x.output.reworded) < messagesKept {
		x.output.reworded = append(x.output.reworded, &message{text: text, open: lines.Parts(open, lines.Text)})
	}
	return text
}

// messagesKept bounds the work that each printed line costs.
const messagesKept = 200

// A message is one that the program has read from an error.
type message struct {
	text    string
	open    []lines.Part
	printed bool
}

// findReworded gives the open parts of the messages in a line.
func (o *output) findReworded(line string) (parts []lines.Part) {
	for _, m := range o.reworded {
		var found []lines.Part
		for from := 0; strings.Contains(line[from:], m.text); from += len(m.text) {
			from += strings.Index(line[from:], m.text)
			for _, part := range m.open {
				found = append(found, lines.Part{From: from + part.From, To: from + part.To, Kind: part.Kind})
			}
			m.printed = true
		}
		parts = lines.Merge(parts, found)
	}
	return parts
}

// reworkedMessage reports whether a message with an open part was read and not printed whole.
func (o *output) reworkedMessage() bool {
	return slices.ContainsFunc(o.reworded, func(m *message) bool { return !m.printed })
}

// soughtPattern finds the text that a program searches a string for, in a call or in a regular expression.
var soughtPattern = lazy.Regexp(`(?:includes|[iI]ndexOf)\(\s*['"\x60]([^'"\x60\n\\]+)|/([\w .:|]+)/\w*\.test\(|match\(/([\w .:|]+)/`)

// hostOtherFrames notes that a stack trace is being read. If that is to have
// other frames, it gives what the program may search them for, a line for each.
func (x *Execution) hostOtherFrames() engine.Value {
	x.outcome.ReadStack = true
	if !x.plan.Distortion.OtherFrames {
		return engine.Undefined
	}
	if x.soughtIn != len(x.sources) {
		x.sought, x.soughtIn = scanOnce("sought", strings.Join(x.sources, "\n"), soughtIn), len(x.sources)
	}
	return x.VM.String(x.sought)
}

func soughtIn(source string) string {
	var all []string
	for _, match := range soughtPattern().FindAllStringSubmatch(source, -1) {
		all = append(all, match[1]+match[2]+match[3])
	}
	return strings.Join(all, "\n")
}

// scanOnce caches what a scan finds in a long source. To scan a package takes longer than to run it.
func scanOnce(name, source string, scan func(source string) string) string {
	if len(source) < worthCaching/4 {
		return scan(source)
	}
	entry := cache.For(name, source)
	if stored, found := entry.Read(); found {
		return string(stored)
	}
	found := scan(source)
	entry.Write([]byte(found))
	return found
}
