package display

import (
	"strings"
	"testing"

	"github.com/clipperhouse/displaywidth"
	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	for _, test := range [][2]string{
		{Visible("a\x1b[2J\t\u202e\xff\u009b"), `a\x1b[2J\t\u202e\xff\u009b`},
		{Visible("中文 👩‍💻 \ufffd"), "中文 👩‍💻 \ufffd"},
		{Clip("中文字", 2), "中文…"},
		{Clip("中文", 2), "中文"},
		{MS(104.96), "105 ms"},
		{MS(0.054), "0.05 ms"},
		{Number(-0.001), "0"},
		{withValue("63ms", 70.4), "70ms"},
		{withValue("1.250", 1.5), "1.500"},
		{withValue("12:30:01", 12), "12:30:01"},
		{Count(1, "trial"), "1 trial"},
		{Count(1002003, "trial"), "1,002,003 trials"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}

func TestWrappingFitsAndLosesOnlySpaces(t *testing.T) {
	piece := rapid.Custom(func(t *rapid.T) Piece {
		return Piece{Text: rapid.StringOfN(rapid.RuneFrom([]rune("ab 中é")), 0, 60, -1).Draw(t, "text"), Literal: rapid.Bool().Draw(t, "literal")}
	})
	rapid.Check(t, func(t *rapid.T) {
		text, width := Text(rapid.SliceOf(piece).Draw(t, "pieces")), rapid.IntRange(2, 50).Draw(t, "width")
		lines := Style{}.wrap(text, width)
		for _, line := range lines {
			if displaywidth.String(line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(text.String(), " ", ""); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
