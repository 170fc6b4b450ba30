// Package display lays out text for people. Whatever a program printed passes
// through it, and can then only be read: it cannot act.
package display

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// A Style is what the terminal can show.
type Style struct {
	Color bool
	// Width is in columns; 0 when the output is not a terminal.
	Width int
}

// Columns is the width to lay out for.
func (s Style) Columns() int {
	const unknown, narrowest, widest = 110, 40, 160
	if s.Width <= 0 {
		return unknown
	}
	return min(max(s.Width, narrowest), widest)
}

// A Tone is a kind of emphasis. Its value is its class in the HTML report.
type Tone string

// The tones.
const (
	Plain  Tone = ""
	Faint  Tone = "faint"
	Strong Tone = "strong"
	Good   Tone = "good"
	Doubt  Tone = "doubt"
	Bad    Tone = "bad"
	Accent Tone = "accent"
)

// A Piece is a phrase that stays on one line if it can.
type Piece struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone,omitempty"`
	// Literal marks a program's own text, as against evbench's words.
	Literal bool `json:"literal,omitempty"`
}

// Text is pieces with a space between each two.
type Text []Piece

// Say makes a piece of evbench's own words.
func (t Tone) Say(text string) Piece {
	return Piece{Text: Visible(text), Tone: t}
}

// Quote makes a piece of a program's text.
func (t Tone) Quote(text string) Piece {
	return Piece{Text: Visible(text), Tone: t, Literal: true}
}

// String is the text on one line, without emphasis.
func (t Text) String() string {
	phrases := make([]string, len(t))
	for i, piece := range t {
		phrases[i] = piece.Text
	}
	return strings.Join(phrases, " ")
}

const reset = "\x1b[0m"

func (s Style) paint(tone Tone, text string) string {
	if !s.Color || tone == Plain || text == "" {
		return text
	}
	code := map[Tone]string{Faint: "2", Strong: "1", Good: "32", Doubt: "33", Bad: "1;31", Accent: "36"}[tone]
	return "\x1b[" + code + "m" + text + reset
}

// Paragraph lays out text behind a lead, such as an indent or a mark, and lines
// up the rest under its start. It ends with a newline.
func (s Style) Paragraph(lead Piece, text Text) string {
	indent := displaywidth.String(lead.Text)
	lines := s.wrap(text, s.Columns()-indent)
	return s.paint(lead.Tone, lead.Text) + strings.Join(lines, "\n"+strings.Repeat(" ", indent)) + "\n"
}

// wrap breaks between pieces where that wastes little, else between words, else anywhere.
func (s Style) wrap(text Text, width int) []string {
	lines, used := []string{""}, 0
	for _, piece := range text {
		rest := piece.Text
		if used > 0 {
			whole := displaywidth.String(rest)
			word, _, _ := strings.Cut(rest, " ")
			room := width - used - 1
			keepWhole := whole <= width && (piece.Literal || whole <= shortPhrase)
			if whole > room && (keepWhole || max(displaywidth.String(word), 1) > room) {
				lines, used = append(lines, ""), 0
			} else {
				lines[len(lines)-1] += " "
				used++
			}
		}
		for {
			var head string
			head, rest = cut(rest, width-used)
			lines[len(lines)-1] += s.paint(piece.Tone, head)
			used += displaywidth.String(head)
			if rest == "" {
				break
			}
			lines, used = append(lines, ""), 0
		}
	}
	return lines
}

const shortPhrase = 40

// cut splits off what fits in width, and always at least one character.
func cut(text string, width int) (head, rest string) {
	end, used := 0, 0
	for graphemes := displaywidth.StringGraphemes(text); graphemes.Next(); end += len(graphemes.Value()) {
		used += graphemes.Width()
		if used <= width || end == 0 {
			continue
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			return text[:space], text[space+1:]
		}
		return text[:end], text[end:]
	}
	return text, ""
}
