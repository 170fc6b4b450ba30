package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Loops such as for (let i = 0; i < 1e9; i++) {} stand for blocking work, and would take the engine minutes.
// Their first round runs as written, and then asks the runtime for the counter's final value.

// span is the tokens from index first up to, but not including, index end.
type span struct{ first, end int }

func (p *parser) tokens(s span) []token { return p.taken[s.first:s.end] }

func (p *parser) lowerCountingFor(test, update, body span) {
	if len(p.tokens(p.bare(body))) == 0 {
		p.lowerCounting(test, update)
	}
}

func (p *parser) lowerCountingWhile(test, body span) {
	update := p.bare(body)
	if len(p.tokens(update)) > 0 {
		p.lowerCounting(test, update)
		return
	}
	// while (i++ < bound);
	if tokens := p.tokens(test); len(tokens) > 3 && isName(tokens[0]) {
		if skip, ok := skipAhead(tokens[:2], slices.Concat(tokens[:1], tokens[2:])); ok {
			p.edits.add(test.end-1, " && ("+skip+", true)")
		}
	}
}

func (p *parser) lowerCounting(test, update span) {
	if skip, ok := skipAhead(p.tokens(update), p.tokens(test)); ok {
		p.edits.add(update.end-1, ", "+skip)
		if p.taken[p.last()] == p.taken[update.end-1] { // the statement ends without a semicolon
			p.edits.add(update.end-1, ";")
		}
	}
}

// bare strips a loop's body of its braces and its final semicolon.
func (p *parser) bare(body span) span {
	if p.taken[body.first].text == "{" {
		body = span{body.first + 1, body.end - 1}
	}
	if body.first < body.end && p.taken[body.end-1].text == ";" {
		body.end--
	}
	return body
}

// skipAhead gives the expression that finishes a loop, if the loop steps a variable by one
// towards a bound that is only arithmetic on numbers and other variables.
func skipAhead(update, test []token) (string, bool) {
	if len(test) < 3 || len(test)%2 == 0 || len(update) > 3 || !js.IsIdentifier(test[0].kind) {
		return "", false
	}
	counter, comparison := test[0].text, test[1].text
	sign := map[string]string{"<": "+", "<=": "+", ">": "-", ">=": "-"}[comparison]
	steps := []string{counter + " " + sign + sign, sign + sign + " " + counter, counter + " " + sign + "= 1"}
	if sign == "" || !slices.Contains(steps, spell(update)) {
		return "", false
	}
	var guards strings.Builder
	bound := test[2:]
	for i, t := range bound {
		switch {
		case i%2 == 1 && slices.Contains([]string{"*", "**", "/", "+", "-"}, t.text):
		case i%2 == 0 && js.IsNumeric(t.kind):
		case i%2 == 0 && js.IsIdentifier(t.kind) && t.text != counter:
			fmt.Fprintf(&guards, "typeof %s === 'number' && ", t.text)
		default:
			return "", false
		}
	}
	return fmt.Sprintf("%s(%s = __evbench.skip(%[2]s, '%s', %s))", &guards, counter, comparison, spell(bound)), true
}

func spell(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
