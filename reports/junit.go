package reports

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"strings"

	"evbench/reports/display"
	"evbench/results"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	// Claims says how firmly those that hold do.
	Claims string `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Details string `xml:",chardata"`
}

// writeJUnit gives a suite for each runtime and a case for each result. What
// could not be judged is an error, not a skip: the report is green only when
// evbench exits with 0.
func writeJUnit(out *bufio.Writer, file results.File) error {
	report := junitReport{junitCounts: junitCounts{Name: "evbench"}}
	for _, p := range programsOf(file) {
		// A CI server keeps a test's history under its name, which must outlast a runtime's updates.
		p.labelSides(file, majorLabel)
		for _, side := range p.sides {
			test, err := junitCaseOf(side)
			if err != nil {
				return err
			}
			report.add(side.label, test)
		}
	}
	report.addOmissions(file)
	return report.write(out)
}

func (r *junitReport) addOmissions(file results.File) {
	for _, skipped := range file.Skipped {
		skipped = display.Visible(skipped)
		r.add("", junitCase{Name: skipped, Skipped: &junitProblem{Message: skipped}})
	}
	for _, omission := range file.LeftOut {
		if omission.Unchecked {
			text := display.Visible(omission.Text)
			r.add("", junitCase{Name: text, Error: &junitProblem{Message: text, Type: "not checked"}})
		}
	}
	if file.Partial != "" {
		r.add("", junitCase{Name: "the run finishes", Error: &junitProblem{Message: display.Visible(file.Partial), Type: "partial"}})
	}
}

func (r *junitReport) write(out *bufio.Writer) error {
	data, err := xml.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	_, err = out.WriteString(xml.Header + string(data) + "\n")
	return err
}

func junitCaseOf(s side) (junitCase, error) {
	test := junitCase{Name: display.Visible(s.Program)}
	var held []string
	for _, claim := range s.Claims {
		if claim.Standing == results.Holds {
			held = append(held, s.claimRemark(claim).line().String())
		}
	}
	test.Claims = strings.Join(held, "\n")
	status := s.Status()
	if status == results.Passed {
		return test, nil
	}
	alone := program{name: s.Program, sides: []side{s}, status: status}
	alone.matchOrderings()
	details, err := alone.terminal(Style{}, detail{sides: 1, orderings: 24, lines: 40, timers: 24, causes: 3})
	var messages []string
	for _, problem := range s.problems() {
		messages = append(messages, problem.line().String())
	}
	problem := &junitProblem{Message: strings.Join(messages, " "), Type: strings.ToLower(s.outcome().Text), Details: details}
	if status == results.Failed {
		test.Failure = problem
	} else {
		test.Error = problem
	}
	return test, err
}

func (r *junitReport) add(label string, test junitCase) {
	label = strings.ReplaceAll(display.Visible(label), ".", "_")
	// Jenkins takes what is before the last dot for a package, and the rest for a class.
	test.Class = "evbench." + cmp.Or(label, "run")
	suite := r.suite(strings.TrimSpace("evbench " + label))
	suite.Cases = append(suite.Cases, test)
	suite.count(test)
	r.count(test)
}

func (r *junitReport) suite(name string) *junitSuite {
	for _, suite := range r.Suites {
		if suite.Name == name {
			return suite
		}
	}
	suite := &junitSuite{junitCounts: junitCounts{Name: name}}
	r.Suites = append(r.Suites, suite)
	return suite
}

func (c *junitCounts) count(test junitCase) {
	c.Tests++
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}
