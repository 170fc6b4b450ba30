package execution

import (
	"regexp"
	"strings"
	"sync"

	"evbench/internal/lines"
	"evbench/models/internal/engine"
)

// localPattern matches a date, a time or a number as the model's toLocaleString writes it.
var localPattern = sync.OnceValue(func() *regexp.Regexp {
	const day, time = `\d\d?/\d\d?/\d+`, `\d\d?:\d\d:\d\d [AP]M`
	return regexp.MustCompile(day + `(?:, ` + time + `)?|` + time + `|-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|-?∞`)
})

// hostLocalized takes text that a real runtime writes in the user's locale, and the model in American English.
func (x *Execution) hostLocalized(args engine.Args) engine.Value {
	if x.output.localized == nil {
		x.output.localized = map[string]bool{}
	}
	if text := x.VM.Text(args.At(0)); localPattern().MatchString(text) && !x.output.localized[text] {
		x.output.localized[text] = false
	}
	return engine.Undefined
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

// noteInexact looks at a source of the program for arithmetic whose last digits differ between engines.
func (r *Realm) noteInexact(file, source string) {
	if !r.Inexact && !strings.HasPrefix(file, libraryPrefix) && (strings.Contains(source, "**") || strings.Contains(source, "Math")) {
		r.Inexact = inexactPattern().MatchString(source)
	}
}

// hostOtherFrames notes that a stack trace is being read, and says whether to give it other frames.
func (x *Execution) hostOtherFrames(engine.Args) engine.Value {
	x.outcome.ReadStack = true
	return engine.Boolean(x.plan.Distortion.OtherFrames)
}
