package programs

import (
	"strings"

	"evbench/programs/internal/tokens"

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
	for token := range tokens.All(withoutShebang(source)) {
		if token.IsComment() {
			comments = append(comments, commentLines(strings.TrimSuffix(token.Text[min(2, len(token.Text)):], "*/"), line+token.Line-1)...)
		}
	}
	return comments
}

// pageComments finds HTML comments, and those of inline scripts.
func pageComments(source string, line int) []comment {
	var comments []comment
	markup := html.NewTokenizer(strings.NewReader(source))
	inScript := false
	for kind := markup.Next(); kind != html.ErrorToken; kind = markup.Next() {
		raw := string(markup.Raw())
		switch {
		case kind == html.CommentToken:
			comments = append(comments, commentLines(strings.TrimSuffix(strings.TrimPrefix(raw, "<!--"), "-->"), line)...)
		case kind == html.TextToken && inScript:
			comments = append(comments, scriptComments(raw, line)...)
		}
		inScript = kind == html.StartTagToken && markup.Token().Data == "script"
		line += strings.Count(raw, "\n")
	}
	return comments
}
