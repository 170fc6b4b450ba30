package main

import (
	"fmt"
	"path/filepath"
	"strconv"

	"evbench/reports"
)

// growth times each command at a size and at ten times it.
func (b bench) growth() {
	fmt.Println("\n| Work | Size | Time and memory | At ten times the size |\n|---|---|---|---|")
	compare := func(work string, size int, unit string, args func(size int) []string) {
		cells := []string{work, fmt.Sprint(size, " ", unit)}
		for _, n := range []int{size, 10 * size} {
			took := measure(b.binary, args(n)...)
			cells = append(cells, fmt.Sprintf("%.2f s, %d MB", took.seconds, took.peakMB))
		}
		row(cells...)
	}
	folder := func(n int) string {
		for i := range n {
			b.write(fmt.Sprintf("folder%d/%d.js", n, i), fmt.Sprintf("console.log(%d); %s", i, race))
		}
		return filepath.Join(b.folder, fmt.Sprint("folder", n))
	}
	saved := func(n int) string { return filepath.Join(b.folder, fmt.Sprint("saved", n)) }
	printing := func(n int) string {
		return b.write("lines.js", fmt.Sprintf("for (let i = 0; i < %d; i++) console.log('line', i); %s", n, race))
	}

	compare("`predict`", 100, "programs", func(n int) []string { return []string{"predict", folder(n)} })
	compare("`run --out`, 1 trial each", 100, "programs", func(n int) []string { return []string{"run", folder(n), "--trials", "1", "--out", saved(n)} })
	for _, format := range reports.Formats() {
		compare("`report --format "+format+"`", 100, "programs", func(n int) []string {
			return []string{"report", filepath.Join(saved(n), "results.json"), "--format", format}
		})
	}
	compare("`report --out`, with `report.html`", 100, "programs", func(n int) []string {
		return []string{"report", filepath.Join(saved(n), "results.json"), "--out", saved(n) + "-again"}
	})
	compare("`predict`", 10_000, "lines", func(n int) []string { return []string{"predict", printing(n)} })
	compare("`explain`", 10_000, "lines", func(n int) []string { return []string{"explain", printing(n)} })
	compare("`run --out`, 10 trials", 10_000, "lines", func(n int) []string { return []string{"run", printing(n), "--trials", "10", "--out", saved(n)} })
	compare("`fuzz` in Node", 100, "programs", func(n int) []string { return []string{"fuzz", "--runtime", "node", "--programs", strconv.Itoa(n)} })
	compare("`run --stress`", 10_500, "trials", func(n int) []string {
		return []string{"run", b.write("race.js", race), "--stress", "--trials", strconv.Itoa(n / 21)}
	})
}
