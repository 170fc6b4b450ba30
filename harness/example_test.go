package harness_test

import (
	"context"
	"fmt"
	"log"

	"evbench/harness"
	"evbench/programs"
)

// This predicts a file's orderings with the model alone, and then holds them against real Node.
func Example() {
	ctx, paths := context.Background(), []string{"testdata/queues.js"}

	predicted, err := harness.Predict(ctx, programs.Load(paths, nil), harness.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	for _, ordering := range predicted.Results[0].Orderings {
		fmt.Println(ordering.Lines)
	}

	options := harness.DefaultRunOptions()
	options.Trials = 5
	ran, err := harness.Run(ctx, programs.Load(paths, nil), options)
	if err != nil {
		log.Fatal(err)
	}
	result := ran.Results[0]
	fmt.Println(result.Verdict, "in", result.Orderings[0].Observed, "trials; exit code", ran.Status())

	// Output:
	// [tick promise immediate]
	// agrees in 5 trials; exit code 0
}
