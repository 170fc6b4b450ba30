package display

import (
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/olekukonko/tablewriter"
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
}

const (
	tableIndent     = "  "
	columnGap       = "  "
	narrowestColumn = 12
)

// Table lays out a table for a terminal, wrapping its widest columns to fit.
func (s Style) Table(table Table) (string, error) {
	width := table.widestColumn(s.Columns() - len(tableIndent) - len(columnGap)*len(table.Columns))
	var out strings.Builder
	writer := table.writer(&out,
		tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}),
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbols(tw.StyleLight),
			Settings: tw.Settings{
				Separators: tw.Separators{BetweenColumns: tw.Off, BetweenRows: tw.Off},
				Lines:      tw.Lines{ShowHeaderLine: tw.On},
			},
		})))
	err := table.render(writer, Faint, func(cell Text) string { return strings.Join(s.wrap(cell, width), "\n") })
	var trimmed strings.Builder
	ruled := false
	for line := range strings.Lines(out.String()) {
		line = strings.TrimRight(line, " \n")
		if !ruled && strings.HasPrefix(line, "─") {
			line, ruled = s.paint(Faint, strings.TrimSuffix(line, "──")), true
		}
		trimmed.WriteString(tableIndent + line + "\n")
	}
	return trimmed.String(), err
}

// widestColumn is the greatest cap on a column's width that lets all fit in room.
func (t Table) widestColumn(room int) int {
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = displaywidth.String(Visible(column.Heading))
		for _, row := range t.Rows {
			widths[i] = max(widths[i], displaywidth.String(row[i].String()))
		}
	}
	slices.Sort(widths)
	for i, width := range widths {
		if share := room / (len(widths) - i); width > share {
			return max(share, narrowestColumn)
		}
		room -= width
	}
	return widths[len(widths)-1]
}

// writer leaves cells exactly as they are given.
func (t Table) writer(out *strings.Builder, options ...tablewriter.Option) *tablewriter.Table {
	alignment := tw.CellAlignment{PerColumn: make([]tw.Align, len(t.Columns))}
	for i, column := range t.Columns {
		alignment.PerColumn[i] = tw.AlignLeft
		if column.Numeric {
			alignment.PerColumn[i] = tw.AlignRight
		}
	}
	return tablewriter.NewTable(out, append(options,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithHeaderAlignmentConfig(alignment),
		tablewriter.WithRowAlignmentConfig(alignment),
		// Terminals draw arrows and rules one column wide, in a Chinese locale too.
		tablewriter.WithEastAsian(tw.Off),
	)...)
}

func (t Table) render(writer *tablewriter.Table, heading Tone, format func(Text) string) error {
	headings := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		headings[i] = format(Text{heading.Say(column.Heading)})
	}
	writer.Header(headings)
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = format(cell)
		}
		if err := writer.Append(cells); err != nil {
			return err
		}
	}
	return writer.Render()
}
