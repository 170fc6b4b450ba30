package typescript

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/go-sourcemap/sourcemap"
	"github.com/tdewolff/parse/v2/js"

	"evbench/programs/internal/tokens"
)

// esbuild lays its output out anew. This file moves each token back to the line that it was written on,
// so that stack traces, probes and the model need no source map for it.

// A word is a token of esbuild's output.
type word struct {
	kind js.TokenType
	// gap is the white space before it there, and line its line in the TypeScript.
	text, gap string
	line      int
}

func wordsOf(code string, origins *sourcemap.Consumer) []word {
	var words []word
	line, column, end := 1, 0, 0
	advance := func(text string) {
		if last := strings.LastIndexByte(text, '\n'); last >= 0 {
			line, column, text = line+strings.Count(text, "\n"), 0, text[last+1:]
		}
		for _, character := range text {
			column += utf16.RuneLen(character)
		}
	}
	for token := range tokens.All(code) {
		w := word{kind: token.Kind, text: token.Text, gap: code[end:token.Offset]}
		advance(w.gap)
		var name string
		_, name, w.line, _, _ = origins.Source(line, column)
		advance(w.text)
		end = token.Offset + len(token.Text)
		if isRenamed(w.text, name) {
			w.text = name
		}
		if !token.IsComment() {
			words = append(words, w)
		}
	}
	escapeTemplateBreaks(words)
	returnConstructors(words)
	return words
}

// isRenamed knows the number that esbuild adds to a name which shadows another. A function or a class would print with it.
func isRenamed(text, original string) bool {
	number, found := strings.CutPrefix(text, original)
	return original != "" && found && number != "" && strings.Trim(number, "0123456789") == ""
}

// escapeTemplateBreaks undoes esbuild's writing of \n as a line break. A tag sees the raw text, which esbuild leaves alone.
func escapeTemplateBreaks(words []word) {
	var tagged []bool // for each template that is open
	for i := range words {
		w := &words[i]
		opens, closes := w.kind == js.TemplateToken || w.kind == js.TemplateStartToken, w.kind == js.TemplateToken || w.kind == js.TemplateEndToken
		if opens {
			tagged = append(tagged, i > 0 && w.gap == "" && endsTag(words[i-1]))
		}
		if len(tagged) == 0 {
			continue
		}
		if (opens || closes || w.kind == js.TemplateMiddleToken) && !tagged[len(tagged)-1] {
			w.text = strings.ReplaceAll(w.text, "\n", `\n`)
		}
		if closes {
			tagged = tagged[:len(tagged)-1]
		}
	}
}

func endsTag(w word) bool {
	return js.IsIdentifierName(w.kind) || slices.Contains([]js.TokenType{
		js.PrivateIdentifierToken, js.CloseParenToken, js.CloseBracketToken, js.TemplateToken, js.TemplateEndToken,
	}, w.kind)
}

// returnConstructors undoes esbuild's moving of a constructor with parameter properties to the top of its class.
func returnConstructors(words []word) {
	for start := 1; start+1 < len(words); start++ {
		if words[start].text != "constructor" || words[start-1].text != "{" || words[start+1].text != "(" {
			continue
		}
		// ends holds where each member of the class ends. esbuild starts each on a new line.
		var ends []int
		for i, depth := start, 0; depth >= 0 && i+1 < len(words); i++ {
			switch words[i].text {
			case "{", "(", "[":
				depth++
			case "}", ")", "]":
				depth--
			}
			if depth == 0 && strings.Contains(words[i+1].gap, "\n") && (words[i].text == "}" || words[i].text == ";") {
				ends = append(ends, i+1)
			}
		}
		for member := len(ends) - 1; member > 0; member-- {
			if words[ends[member-1]].line < words[start].line {
				// The fields that stand for parameters come first, and must not push the others down.
				for i := ends[0]; i < ends[member] && words[i].line >= words[start].line; i++ {
					words[i].line = 0
				}
				copy(words[start:], slices.Concat(words[ends[0]:ends[member]], words[start:ends[0]]))
				break
			}
		}
	}
}

func onOriginalLines(words []word) string {
	var out strings.Builder
	line, previous := 1, word{}
	for _, w := range words {
		gap := w.gap
		if strings.Contains(gap, "\n") {
			gap = " "
		}
		if lead, allowed := lineBreakBetween(previous, w); allowed && w.line > line {
			gap = lead + strings.Repeat("\n", w.line-line)
		}
		out.WriteString(gap + w.text)
		line, previous = line+strings.Count(gap+w.text, "\n"), w
	}
	return out.String() + "\n"
}

// lineBreakBetween says whether a break leaves the meaning as it is, and what must lead up to it.
// See https://tc39.es/ecma262/#sec-rules-of-automatic-semicolon-insertion.
func lineBreakBetween(before, after word) (lead string, allowed bool) {
	switch {
	case (before.text == "return" || before.text == "throw") && after.gap == " " && !slices.Contains([]string{"=", ":", "?"}, after.text) && !js.IsOperator(after.kind):
		return " 0,", true // esbuild has dropped the parentheses that held the break
	case slices.Contains([]string{"return", "throw", "yield", "async", "break", "continue", "using"}, before.text):
		return "", false
	}
	return "", after.text != "=>" && (after.gap != "" || after.text != "++" && after.text != "--")
}
