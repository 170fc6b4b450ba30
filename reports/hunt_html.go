package reports

import (
	"bufio"
	"fmt"
	"html/template"
	"path"

	"evbench/reports/display"
	"evbench/results"
)

// writeHuntHTML needs no script, and the page's policy allows none.
func writeHuntHTML(out *bufio.Writer, file results.File) error {
	style, err := bundle("base.css", "hunt.css")
	if err != nil {
		return err
	}
	page, err := template.New("hunt.html").Funcs(template.FuncMap{
		"visible": display.Visible, "number": display.Number, "base": path.Base, "role": roleWords, "skipped": skippedWords,
	}).ParseFS(pageFiles, "page/hunt.html")
	if err != nil {
		return err
	}
	return page.Execute(out, struct {
		Policy  string
		Style   template.CSS
		Badge   display.Piece
		Outcome string
		Hunt    *results.Hunt
		Facts   []display.Text
		Excerpt []string
		Runs    []huntRun
	}{
		fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'", digest(style)), template.CSS(style),
		badge(file.Status()), outcomeWords[file.Hunt.Outcome], file.Hunt, lines(huntFacts(file)), excerptLines(file.Hunt), huntRuns(file.Hunt),
	})
}
