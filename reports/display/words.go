package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Acts reports whether a character can do more than show itself: move the
// cursor, reorder its neighbours, hide, or make XML invalid.
func Acts(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) ||
		strings.ContainsRune("\u200b\u2028\u2029\ufeff\ufffe\uffff", r)
}

// Visible spells out, as JavaScript escapes, invalid bytes and characters that act.
func Visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, Acts) {
		return text
	}
	var visible strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			visible.WriteString(`\n`)
		case r == '\t':
			visible.WriteString(`\t`)
		case size == 1 && (r == utf8.RuneError || Acts(r)):
			fmt.Fprintf(&visible, `\x%02x`, text[0])
		case Acts(r):
			fmt.Fprintf(&visible, `\u%04x`, r)
		default:
			visible.WriteRune(r)
		}
		text = text[size:]
	}
	return visible.String()
}

// Clip cuts text after so many characters.
func Clip(text string, length int) string {
	for at := range text {
		if length == 0 {
			return text[:at] + "…"
		}
		length--
	}
	return text
}

// Number gives a figure to a tenth, or to two digits when it is below one.
func Number(value float64) string {
	scale := 10.0
	if math.Abs(value) < 1 {
		scale = 100
	}
	rounded := math.Round(value*scale) / scale
	if rounded == 0 {
		return "0"
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// MS gives milliseconds with their unit.
func MS(value float64) string {
	return Number(value) + " ms"
}

// Integer groups digits in threes.
func Integer(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Integer(n/1000), n%1000)
}

// Count gives a number with its noun, which must form its plural with an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Integer(n) + " " + noun
}

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
