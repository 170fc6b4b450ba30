package models

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
)

// mayBeForeignLocale reports whether a runtime could write dates and numbers otherwise than in American English.
// ICU takes the first of these variables that is set, and on Windows asks the system.
func mayBeForeignLocale() bool {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	return runtime.GOOS == "windows" || !slices.Contains([]string{"", "C", "POSIX", "en_US"}, name)
}

// Doubt says why a trial may print a line that the model never does, or is empty.
func (p *Predictor) Doubt() string { return p.doubt }

// CountStderr makes what the program itself writes to stderr a part of each ordering. Call it before Predict.
func (p *Predictor) CountStderr() { p.loop.Realm().CountsStderr = true }
