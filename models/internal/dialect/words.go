package dialect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tdewolff/parse/v2/js"
)

// reflective holds the words through which a program can list an object's members, or reach one by a computed name.
var reflective = []string{
	"Object", "Reflect", "Proxy", "Function", "eval", "with", "constructor", "__proto__",
	"hasOwnProperty", "propertyIsEnumerable", "__lookupGetter__", "__lookupSetter__", "structuredClone",
}

// Words gives the words of a source outside its comments, and reports whether these are
// surely the names of all the properties that its code can touch, other than by symbol or by index.
func Words(source string) (words map[string]bool, all bool) {
	p := newParser(source, awaitStyle{})
	p.allowsUsing = true
	p.program()
	words, all = map[string]bool{}, p.err == nil
	var brackets []string
	for i, t := range p.taken {
		for word := range strings.FieldsFuncSeq(t.text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			words[word] = true
			all = all && (!js.IsIdentifierName(t.kind) || !slices.Contains(reflective, word) || isMethodName(p.taken, i))
		}
		switch t.text {
		case "(", "{", "[":
			brackets = append(brackets, t.text)
		case ")", "}", "]":
			brackets = brackets[:max(len(brackets)-1, 0)]
		}
		all = all && !computesKey(p.taken, i) && (t.text != "..." || len(brackets) == 0 || brackets[len(brackets)-1] != "{")
	}
	return words, all
}

// isMethodName is for the constructor of a class, which reads nothing.
func isMethodName(tokens []token, i int) bool {
	return tokens[i].text == "constructor" && i > 0 && slices.Contains([]string{"{", "}", ";"}, tokens[i-1].text) && i+1 < len(tokens) && tokens[i+1].text == "("
}

// computesKey may err only towards yes.
func computesKey(tokens []token, i int) bool {
	if i == 0 || i+2 >= len(tokens) {
		return false
	}
	previous, next := tokens[i-1], tokens[i+1]
	switch tokens[i].text {
	case "in":
		return previous.kind != js.StringToken
	case "]":
		return next.text == ":"
	case "[":
		declares := slices.Contains([]string{"const", "let", "var", "of", "return"}, previous.text) && (i < 2 || !strings.HasSuffix(tokens[i-2].text, "."))
		follows := js.IsIdentifierName(previous.kind) && !declares || previous.kind == js.PrivateIdentifierToken || slices.Contains([]string{")", "]", "}", "?."}, previous.text)
		isLiteral := (js.IsNumeric(next.kind) || next.kind == js.StringToken) && tokens[i+2].text == "]"
		return follows && !isLiteral
	}
	return false
}
