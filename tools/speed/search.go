package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"evbench/results"
)

// search times the programs whose schedules multiply, and says whether each search was complete.
func (b bench) search() {
	fmt.Println("\n| Program | Orderings | Time | Memory |\n|---|---|---|---|")
	for _, path := range must(filepath.Glob("models/testdata/scale/*js")) {
		model := "node@20"
		if strings.Contains(string(must(os.ReadFile(path))), "requestAnimationFrame") {
			model = "chrome"
		}
		args := []string{"predict", path, "--model", model, "--format", "json"}
		b.hyperfine(1, append([]string{b.binary}, args...)...) // fills the cache
		took := measureAllowing(int(results.Unjudged), b.binary, args...)
		result := took.result()
		found := fmt.Sprint(len(result.Orderings))
		if !result.Complete {
			found += ", and stops"
		}
		row(filepath.Base(path), found, fmt.Sprintf("%.2f s", took.seconds), fmt.Sprint(took.peakMB, " MB"))
	}
}

// packages times predict on the programs in the folder that PACKAGE_PROGRAMS names, which have their packages installed.
func (b bench) packages() {
	folder := os.Getenv("PACKAGE_PROGRAMS")
	if folder == "" {
		fmt.Println("Set PACKAGE_PROGRAMS to a folder of programs to time predict with packages.")
		return
	}
	const runs = 3
	var ratios, firsts []float64
	for i, path := range must(filepath.Glob(filepath.Join(folder, "*.*js"))) {
		_, first, _ := b.hyperfine(1, "env", fmt.Sprint("XDG_CACHE_HOME=", b.folder, "/cache", i), b.binary, "predict", path)
		_, node, _ := b.hyperfine(runs, "node", path)
		_, model, _ := b.hyperfine(runs, b.binary, "predict", path)
		ratios, firsts = append(ratios, model/node), append(firsts, first)
	}
	row(fmt.Sprintf("`predict`, %d programs with packages", len(ratios)), "`node FILE`", fmt.Sprintf("%.2f s at most with an empty cache", slices.Max(firsts)),
		fmt.Sprintf("median %.2f of the time, at most %.2f", median(ratios), slices.Max(ratios)), "")
}
