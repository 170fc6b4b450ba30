package display

import (
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Markdown gives the text as inline Markdown. It must not start a line.
func (t Text) Markdown() string {
	phrases := make([]string, len(t))
	for i, piece := range t {
		phrases[i] = piece.markdown()
	}
	return strings.Join(phrases, " ")
}

// Markdown gives the table as GitHub writes one.
func (t Table) Markdown() (string, error) {
	format := func(_ int, cell Text) string { return strings.ReplaceAll(cell.Markdown(), "|", `\|`) }
	return t.render(Plain, format, tablewriter.WithPadding(tw.PaddingDefault), tablewriter.WithRenderer(renderer.NewMarkdown()))
}

// markdown puts whatever could be syntax in a code span. Backslashes would not
// do: GitHub makes links of escaped addresses and mentions all the same.
func (p Piece) markdown() string {
	var text string
	if p.Literal {
		text = codeSpan(p.Text)
	} else {
		words := strings.Fields(p.Text)
		for i, word := range words {
			if !isProse(word) {
				code := strings.TrimRight(word, ".,;:")
				words[i] = codeSpan(code) + word[len(code):]
			}
		}
		text = strings.Join(words, " ")
	}
	if text != "" && (p.Tone == Strong || p.Tone == Bad) {
		return "**" + text + "**"
	}
	return text
}

func isProse(word string) bool {
	if strings.Contains(strings.TrimSuffix(word, ":"), ":") || strings.Contains(strings.ToLower(word), "www.") {
		return false
	}
	return word == "#" || !strings.ContainsFunc(word, func(r rune) bool {
		return r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`.,;:'"()%/+-=?`, r)
	})
}

func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	if strings.Trim(text, " ") != "" && strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longestBacktickRun(text)+1)
	return fence + text + fence
}

func longestBacktickRun(text string) int {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
