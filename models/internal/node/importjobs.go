package node

import (
	"slices"

	"evbench/models/internal/engine"
	"evbench/models/internal/search"
)

// An importJobs holds the promise jobs that Node's module loader takes. It is a chain of awaits, whose
// length a program can see and which changes every few releases. testdata/import-jobs.js measures a row.
type importJobs struct {
	// first and last are the oldest and the newest release measured with these counts.
	first, last string
	// body counts until a module with no imports runs, and level adds for each level of imports, prefix for a name with node:.
	body, level, prefix int
	// settle counts from there until the promise settles. loaded is for a module that has run, and missing for one that does not exist.
	settle, loaded, missing int
	// entryError counts until an exception in the main module is uncaught.
	entryError int
}

var measuredImports = []importJobs{
	{"18.3.0", "18.3.0", 15, 0, 1, 8, 12, 9, 5},
	{"18.7.0", "18.7.0", 18, 0, 1, 8, 13, 10, 5},
	{"18.16.1", "18.18.2", 17, 0, 1, 8, 13, 10, 5},
	{"18.19.0", "18.19.0", 14, 0, 1, 5, 8, 4, 2},
	{"18.20.2", "18.20.5", 14, 0, 1, 6, 9, 5, 2},
	{"20.1.0", "20.1.0", 13, 0, 1, 7, 8, 3, 4},
	{"20.5.1", "20.5.1", 13, 0, 1, 5, 6, 3, 2},
	{"20.8.1", "20.9.0", 12, 0, 1, 5, 8, 4, 2},
	{"20.12.2", "20.18.1", 12, 0, 0, 4, 7, 3, 2},
	{"20.19.3", "20.19.3", 11, 0, 0, 4, 7, 3, 2},
	{"20.20.0", "20.20.2", 11, 0, 0, 5, 8, 4, 2},
	{"22.3.0", "22.3.0", 10, 0, 0, 4, 7, 3, 2},
	{"22.5.1", "22.9.0", 10, 0, 0, 5, 8, 4, 3},
	{"22.11.0", "22.12.0", 11, 0, 0, 5, 8, 4, 3},
	{"22.17.0", "22.17.1", 11, 0, 0, 6, 9, 5, 3},
	{"22.19.0", "22.19.0", 9, 8, 0, 6, 9, 5, 3},
	{"22.21.1", "22.22.3", 8, 8, 0, 6, 9, 5, 3},
	{"24.3.0", "24.4.1", 9, 8, 0, 6, 9, 5, 3},
	{"24.8.0", "24.11.1", 8, 8, 0, 6, 9, 5, 3},
	{"24.12.0", "26.10.0", 5, 2, 0, 6, 8, 5, 3},
}

// possibleImports gives the row of a release that was measured, and for any other the rows that it may have.
func possibleImports(r release) []importJobs {
	next := slices.IndexFunc(measuredImports, func(row importJobs) bool { return !named(row.last).before(r) })
	switch {
	case next < 0:
		return measuredImports[len(measuredImports)-1:]
	case next == 0 || !r.before(named(measuredImports[next].first)):
		return measuredImports[next : next+1]
	}
	older, newer := named(measuredImports[next-1].last), named(measuredImports[next].first)
	switch r.major() {
	case older.major():
		return measuredImports[next-1 : next+count(newer.major() == r.major())]
	case newer.major():
		return rowsOfMajor(older.major(), measuredImports[next])
	}
	return rowsOfMajor(older.major())
}

// rowsOfMajor serves the releases that came out while an older major was still given their changes.
func rowsOfMajor(major int, more ...importJobs) []importJobs {
	rows := slices.DeleteFunc(slices.Clone(measuredImports), func(row importJobs) bool { return named(row.last).major() != major })
	return append(more, rows...)
}

// hostImportJobs gives a row as an object. Where there are several, each gets executions of its own.
func (l *loop) hostImportJobs() engine.Value {
	rows := possibleImports(l.model.version.node)
	if len(rows) > 1 {
		l.noteUnknownRelease()
	}
	row := rows[l.Choose(0, slices.Repeat([]search.Option{search.Always}, len(rows))...)]
	counts := l.VM.Object()
	for i, name := range []string{"body", "level", "prefix", "settle", "loaded", "missing", "entryError"} {
		l.VM.Set(counts, name, engine.Number([]int{row.body, row.level, row.prefix, row.settle, row.loaded, row.missing, row.entryError}[i]))
	}
	return counts
}
