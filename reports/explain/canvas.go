package explain

import (
	"fmt"
	"html"
	"strings"

	"evbench/reports/display"
)

// A canvas collects SVG. Its units are the columns and rows of monospaced text.
type canvas struct {
	// shapes lie behind marks.
	shapes, marks strings.Builder
}

const (
	// Monospaced fonts are at most 0.61 em wide.
	columnPixels, rowPixels = 0.61 * 12, 17.0
	marginPixels            = 18
)

// pictureStyle paints its own background, since a README's theme need not be the system's, which is all that a picture can ask for.
const pictureStyle = `text{font:12px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;fill:#1b2130;white-space:pre}` +
	`.paper{fill:#fff;stroke:#d0d5df}line{stroke:#c3c9d6;stroke-width:2}.gap{stroke-dasharray:2 4}` +
	`.strong{font-weight:700}.time{text-anchor:end}.band{fill:#e8b64c;fill-opacity:.16;stroke:#c58f1a}` +
	`.faint{fill:#5d6679}.task{fill:#3d55d6}.tick{fill:#8a3fc7}.microtask{fill:#0a7682}.print{fill:#14753f}` +
	`@media(prefers-color-scheme:dark){text{fill:#e4e8f0}.paper{fill:#161b24;stroke:#394254}line{stroke:#394254}` +
	`.faint{fill:#a3adc0}.task{fill:#8ea2ff}.tick{fill:#c99bf7}.microtask{fill:#55c8d4}.print{fill:#58cf8b}}`

func xOf(column int) float64  { return marginPixels + float64(column)*columnPixels }
func yOf(row float64) float64 { return marginPixels + row*rowPixels }

func escaped(text string) string { return html.EscapeString(display.Visible(text)) }

func (c *canvas) text(column int, row float64, class, text string) {
	fmt.Fprintf(&c.marks, "<text x='%.0f' y='%.0f' class='%s'>%s</text>\n", xOf(column), yOf(row+0.75), class, escaped(text))
}

// paragraph wraps text to a width, and returns the row below it.
func (c *canvas) paragraph(column int, row float64, width int, class, text string) float64 {
	if text == "" {
		return row
	}
	for line := range strings.Lines(display.Style{Width: width}.Paragraph(display.Piece{}, display.Text{display.Plain.Say(text)})) {
		c.text(column, row, class, strings.TrimSuffix(line, "\n"))
		row++
	}
	return row
}

func (c *canvas) rail(column int, from, to float64, class string) {
	fmt.Fprintf(&c.shapes, "<line x1='%.0f' x2='%.0[1]f' y1='%.0f' y2='%.0f' class='%s'/>\n", xOf(column)+3, yOf(from+0.5), yOf(to+0.5), class)
}

func (c *canvas) dot(column int, row float64, class string) {
	fmt.Fprintf(&c.marks, "<circle cx='%.0f' cy='%.0f' r='5' class='%s'/>\n", xOf(column)+3, yOf(row+0.5), class)
}

func (c *canvas) band(column int, from float64, width int, to float64) {
	fmt.Fprintf(&c.shapes, "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' rx='6' class='band'/>\n",
		xOf(column), yOf(from)-3, float64(width)*columnPixels, (to-from)*rowPixels+6)
}

func (c *canvas) document(title string, columns int, rows float64) string {
	width, height := xOf(columns)+marginPixels, yOf(rows)+marginPixels
	return fmt.Sprintf("<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' viewBox='0 0 %.0[1]f %.0[2]f' role='img'>\n", width, height) +
		"<title>" + escaped(title) + "</title>\n<style>" + pictureStyle + "</style>\n" +
		fmt.Sprintf("<rect x='1' y='1' width='%.0f' height='%.0f' rx='10' class='paper'/>\n", width-2, height-2) +
		c.shapes.String() + c.marks.String() + "</svg>\n"
}
