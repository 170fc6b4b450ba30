package reports

import (
	"bufio"
	"slices"
	"strconv"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

// huntColumns start both CSV files of a hunt.
const huntColumns = "command,outcome,kind,test,"

func writeHuntRows(out *bufio.Writer, hunt *results.Hunt, columns string, rows [][]string) error {
	header := strings.Split(huntColumns+columns, ",")
	identity := []string{textCell(display.CommandLine(hunt.Command)), string(hunt.Outcome), textCell(string(hunt.Kind)), textCell(hunt.Test)}
	if len(rows) == 0 { // The outcome must not be lost.
		rows = [][]string{make([]string, len(header)-len(identity))}
	}
	records := [][]string{header}
	for _, row := range rows {
		records = append(records, slices.Concat(identity, row))
	}
	return writeRows(out, records)
}

func operationCells(operation *results.Operation) []string {
	if operation == nil {
		return make([]string, 4)
	}
	from := ""
	if operation.From.Known() {
		from = operation.From.String()
	}
	return []string{textCell(operation.What), textCell(operation.File), strconv.Itoa(operation.Line), textCell(from)}
}

// writeHuntDelaysCSV gives a row to each delay.
func writeHuntDelaysCSV(out *bufio.Writer, file results.File) error {
	var rows [][]string
	for _, delay := range file.Hunt.Delays {
		rows = append(rows, slices.Concat([]string{textCell(delay.Held), numberCell(delay.MS)}, operationCells(&delay.Operation), operationCells(delay.OvertakenBy)))
	}
	return writeHuntRows(out, file.Hunt, "held,ms,what,file,line,from,overtaken_by,overtaker_file,overtaker_line,overtaker_from", rows)
}

// writeHuntOrderingsCSV gives a row to each callback of the passing and the failing run.
func writeHuntOrderingsCSV(out *bufio.Writer, file results.File) error {
	var rows [][]string
	for _, run := range huntRuns(file.Hunt) {
		for _, step := range run.Steps {
			rows = append(rows, slices.Concat([]string{run.Name, numberCell(step.AtMS)}, operationCells(&step.Operation),
				[]string{textCell(step.Path), textCell(step.Role), strconv.FormatBool(!step.NeverRan)}))
		}
	}
	return writeHuntRows(out, file.Hunt, "run,at_ms,what,file,line,from,path,role,called_back", rows)
}

// writeHuntJUnit gives one case, which passes only when evbench exits with 0.
func writeHuntJUnit(out *bufio.Writer, file results.File) error {
	var details strings.Builder
	if err := buffered(&details, file, func(out *bufio.Writer, file results.File) error { return writeHuntTerminal(out, file, Style{}) }); err != nil {
		return err
	}
	test := junitCase{Name: display.Visible(display.CommandLine(file.Hunt.Command))}
	problem := &junitProblem{Message: display.Visible(file.Hunt.Explanation), Type: string(file.Hunt.Outcome), Details: details.String()}
	switch file.Status() {
	case results.Passed:
	case results.Failed:
		test.Failure = problem
	default:
		test.Error = problem
	}
	report := junitReport{junitCounts: junitCounts{Name: "evbench"}}
	report.add("hunt", test)
	return report.write(out)
}
