package programs

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
	"golang.org/x/net/html"
)

// A comment is one line of one, without its marks.
type comment struct {
	text string
	line int
}

func commentLines(body string, firstLine int) []comment {
	var lines []comment
	for i, text := range strings.Split(body, "\n") {
		lines = append(lines, comment{strings.TrimSpace(strings.TrimLeft(text, " \t*")), firstLine + i})
	}
	return lines
}

// scriptComments finds comments, and nothing that only looks like one inside a string.
// The source starts on the given line.
func scriptComments(source string, line int) []comment {
	var comments []comment
	source = withoutShebang(source)
	input := parse.NewInputString(source)
	lexer := js.NewLexer(input)
	afterOperand := false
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
			comments = append(comments, commentLines(strings.TrimSuffix(string(text[min(2, len(text)):]), "*/"), line)...)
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

// pageComments finds HTML comments, and those of inline scripts.
func pageComments(source string, line int) []comment {
	var comments []comment
	tokens := html.NewTokenizer(strings.NewReader(source))
	inScript := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		switch {
		case kind == html.CommentToken:
			comments = append(comments, commentLines(strings.TrimSuffix(strings.TrimPrefix(raw, "<!--"), "-->"), line)...)
		case kind == html.TextToken && inScript:
			comments = append(comments, scriptComments(raw, line)...)
		}
		inScript = kind == html.StartTagToken && tokens.Token().Data == "script"
		line += strings.Count(raw, "\n")
	}
	return comments
}
