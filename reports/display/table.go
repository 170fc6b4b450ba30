package display

import (
	"reflect"
	"strings"
	"sync"

	"github.com/clipperhouse/displaywidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twcache"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// A Table has one cell in each row for each column.
type Table struct {
	Columns []Column
	Rows    [][]Text
}

// A Column is a heading and how the cells under it line up.
type Column struct {
	Heading string
	Numeric bool
	// Main marks a column that keeps a larger share when room is short.
	Main bool
}

const (
	tableIndent = "  "
	// longestWord is the most that a column keeps whole when room is short.
	longestWord = 17
	// Other columns give way to the main one only down to phraseWidth.
	phraseWidth = 23
	// A table with this many columns gives up its gaps before it wraps.
	manyColumns = 7
)

// Table lays out a table for a terminal, wrapping its widest columns to fit.
func (s Style) Table(table Table) (string, error) {
	widths, gap := table.fit(s.Columns() - len(tableIndent))
	format := func(column int, cell Text) string { return strings.Join(s.wrap(cell, widths[column]), "\n") }
	text, err := table.render(Faint, format,
		tablewriter.WithPadding(tw.Padding{Right: strings.Repeat(" ", gap), Overwrite: true}),
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbols(tw.StyleLight),
			Settings: tw.Settings{
				Separators: tw.Separators{BetweenColumns: tw.Off, BetweenRows: tw.Off},
				Lines:      tw.Lines{ShowHeaderLine: tw.On},
			},
		})))
	return s.tidy(text, gap), err
}

// tidy indents a table, dims its rule and drops the gap after its last column.
func (s Style) tidy(table string, gap int) string {
	var tidied strings.Builder
	ruled := false
	for line := range strings.Lines(table) {
		line, coloured := strings.CutSuffix(strings.TrimSuffix(line, "\n"), reset)
		line = strings.TrimRight(line, " ")
		switch {
		case coloured:
			line = strings.TrimSuffix(line, reset) + reset
		case !ruled && strings.HasPrefix(line, "─"):
			line, ruled = s.paint(Faint, strings.TrimSuffix(line, strings.Repeat("─", gap))), true
		}
		tidied.WriteString(tableIndent + line + "\n")
	}
	return tidied.String()
}

// fit narrows the widest columns until all fit in room, or only words are left.
func (t Table) fit(room int) (widths []int, gap int) {
	widths, floors := make([]int, len(t.Columns)), make([]int, len(t.Columns))
	total := 0
	for i, column := range t.Columns {
		measure := func(cell string) {
			widths[i] = max(widths[i], min(displaywidth.String(cell), room))
			for word := range strings.FieldsSeq(cell) {
				floors[i] = max(floors[i], min(displaywidth.String(word), longestWord))
			}
		}
		measure(Visible(column.Heading))
		for _, row := range t.Rows {
			measure(row[i].String())
		}
		total += widths[i]
	}
	gaps := len(widths) - 1
	gap = 2
	if len(widths) >= manyColumns && total+gap*gaps > room {
		gap = 1
	}
	for ; total+gap*gaps > room; total-- {
		widest, most := -1, 0
		for i, width := range widths {
			claim := width
			if t.Columns[i].Main && width > phraseWidth {
				claim = max(width/2, phraseWidth)
			}
			if width > max(floors[i], 1) && claim > most {
				widest, most = i, claim
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths, gap
}

// A writer is kept for the next table, as making one costs more than drawing with it.
type writer struct {
	*tablewriter.Table
	out strings.Builder
}

var writers = sync.Pool{New: func() any {
	w := new(writer)
	// The options leave cells exactly as they are given.
	w.Table = tablewriter.NewTable(&w.out,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithStringerCacheCustom(twcache.NewLRU[reflect.Type, reflect.Value](1)),
		// Terminals draw arrows and rules one column wide, in a Chinese locale too.
		tablewriter.WithEastAsian(tw.Off),
	)
	return w
}}

func (t Table) render(heading Tone, format func(column int, cell Text) string, padding, renderer tablewriter.Option) (string, error) {
	headings := make([]string, len(t.Columns))
	alignment := tw.CellAlignment{PerColumn: make([]tw.Align, len(t.Columns))}
	for i, column := range t.Columns {
		headings[i], alignment.PerColumn[i] = format(i, Text{heading.Say(column.Heading)}), tw.AlignLeft
		if column.Numeric {
			alignment.PerColumn[i] = tw.AlignRight
		}
	}
	w := writers.Get().(*writer)
	defer writers.Put(w)
	w.Reset()
	w.out.Reset()
	w.Options(padding, renderer, tablewriter.WithHeaderAlignmentConfig(alignment), tablewriter.WithRowAlignmentConfig(alignment))
	w.Header(headings)
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = format(i, cell)
		}
		if err := w.Append(cells); err != nil {
			return "", err
		}
	}
	err := w.Render()
	return w.out.String(), err
}
