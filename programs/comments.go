package programs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

type comment struct {
	text string
	line int
}

// scriptComments finds comments, and nothing that only looks like one inside a string.
func scriptComments(source string) []comment {
	var comments []comment
	source = withoutShebang(source)
	input := parse.NewInputString(source)
	lexer := js.NewLexer(input)
	line, afterOperand := 1, false
	for start := 0; start < len(source); start = input.Offset() {
		kind, text := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !afterOperand {
			kind, text = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			if input.Offset() <= start {
				return comments // the engine reports the syntax error
			}
		case js.CommentToken, js.CommentLineTerminatorToken:
			comments = append(comments, comment{strings.TrimSuffix(string(text[min(2, len(text)):]), "*/"), line})
		case js.WhitespaceToken, js.LineTerminatorToken:
		default:
			afterOperand = js.IsIdentifier(kind) || js.IsNumeric(kind) || slices.Contains(operandEnds, kind)
		}
		line += strings.Count(source[start:min(input.Offset(), len(source))], "\n")
	}
	return comments
}

var operandEnds = []js.TokenType{
	js.CloseParenToken, js.CloseBracketToken, js.StringToken, js.TemplateToken, js.TemplateEndToken,
	js.RegExpToken, js.ThisToken, js.IncrToken, js.DecrToken, js.PrivateIdentifierToken,
}

// pageComments finds HTML and script comments that have a line to themselves.
func pageComments(source string) []comment {
	var comments []comment
	pattern := regexp.MustCompile(`^\s*(?:<script[^>]*>\s*)?//(.*)|<!--(.*?)-->`)
	for i, line := range strings.Split(source, "\n") {
		for _, groups := range pattern.FindAllStringSubmatch(line, -1) {
			comments = append(comments, comment{groups[1] + groups[2], i + 1})
		}
	}
	return comments
}
