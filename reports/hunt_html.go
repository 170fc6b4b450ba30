package reports

import (
	"bufio"
	"html/template"
	"path"

	"evbench/reports/display"
	"evbench/results"
)

func writeHuntHTML(out *bufio.Writer, file results.File) error {
	functions := template.FuncMap{"number": display.Number, "base": path.Base, "role": roleWords, "skipped": skippedWords}
	return writeStaticHTML(out, "hunt", functions, struct {
		Badge   display.Piece
		Outcome string
		Hunt    *results.Hunt
		Facts   []display.Text
		Excerpt []string
		Runs    []huntRun
	}{
		badge(file.Status()), outcomeWords[file.Hunt.Outcome], file.Hunt, lines(huntFacts(file)), excerptLines(file.Hunt), huntRuns(file.Hunt),
	})
}
