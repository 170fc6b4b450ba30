package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"evbench/reports"
	"evbench/reports/display"
	"evbench/results"
)

// output holds the flags that say where results go.
type output struct {
	formatName, folderName string
	format                 reports.Format
	folder                 *reports.Folder
	// rendered is the results.json that all the results come from, if there is one.
	rendered string
}

func (o *output) addFormatFlag(command *cobra.Command) {
	command.Flags().StringVar(&o.formatName, "format", string(reports.Table), "what to print: "+strings.Join(reports.Formats(), ", "))
	complete(command, "format", reports.Formats()...)
}

func (o *output) addFlags(command *cobra.Command) {
	o.addFormatFlag(command)
	command.Flags().StringVar(&o.folderName, "out", "", "also write the HTML, Markdown, CSV, JUnit and JSON reports to this `folder`")
}

// open finds a bad format or an unusable folder before any work is done. The inputs are never replaced.
func (o *output) open(inputs ...string) (err error) {
	o.format, err = reports.ParseFormat(o.formatName)
	if err != nil || o.folderName == "" {
		return err
	}
	o.folder, err = reports.OpenFolder(o.folderName, inputs...)
	if err != nil {
		return err
	}
	if o.rendered != "" {
		o.folder.RenderInPlace(o.rendered)
	}
	return o.folder.CheckSave()
}

// firstTraced orderings have steps in report.html, and can be the rival in an explanation. So can those seen, up to lastTraced.
const firstTraced, lastTraced = 24, 120

// traced picks the orderings whose steps are worth recording: some for the stepper
// of report.html, or else the two whose race a report for people explains.
func (o *output) traced(number int, seen bool) bool {
	if o.folder != nil {
		return number <= firstTraced || seen && number <= lastTraced
	}
	return number <= 2 && o.format != reports.JSON && o.format != reports.CSV
}

// deliver saves and prints a file. Either may fail without costing the other.
func (a *app) deliver(o *output, file results.File) error {
	a.status = file.Status()
	var saveErr error
	if o.folder != nil {
		saveErr = o.folder.Save(file)
	}
	told := map[string]bool{"": true}
	for _, result := range file.Results {
		if !told[result.Error] {
			told[result.Error] = true
			a.complain(result.Error)
		}
	}
	if o.format == reports.Table && len(file.Results) == 1 && file.Results[0].Error != "" {
		return saveErr // the table would only say it again
	}
	err := errors.Join(saveErr, reports.Write(a.stdout, o.format, file, styleOf(a.stdout)))
	if o.folder != nil && saveErr == nil {
		a.complain("reports written to " + o.folderName)
	}
	return err
}

// complain writes to stderr. A message can quote a program, so control characters are escaped.
func (a *app) complain(message string) {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	for i, line := range lines {
		lines[i] = display.Visible(strings.ReplaceAll(line, "\t", "  "))
	}
	_, _ = fmt.Fprintln(a.stderr, "evbench:", strings.Join(lines, "\n")) // there is nowhere left to report a failure
}

// terminalWidth is 0 for anything but a terminal.
func terminalWidth(w io.Writer) int {
	if file, isFile := w.(*os.File); isFile {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

func styleOf(w io.Writer) reports.Style {
	width := terminalWidth(w)
	return reports.Style{Width: width, Color: width > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func complete(command *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
