package reports

import (
	"bufio"
	"fmt"
	"html/template"

	"evbench/reports/display"
)

// writeStaticHTML fills page/static.html with the template and the style that are named after a command.
// Such a page needs no script, and its policy allows none.
func writeStaticHTML[T any](out *bufio.Writer, command string, functions template.FuncMap, content T) error {
	style, err := bundle("base.css", command+".css")
	if err != nil {
		return err
	}
	page, err := template.New("static.html").Funcs(template.FuncMap{"visible": display.Visible}).Funcs(functions).
		ParseFS(pageFiles, "page/static.html", "page/"+command+".html")
	if err != nil {
		return err
	}
	return page.Execute(out, struct {
		Command, Policy string
		Style           template.CSS
		Content         T
	}{command, fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'", digest(style)), template.CSS(style), content})
}
