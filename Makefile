GOLANGCI_LINT := v2.15.0
export CGO_ENABLED := 0

.PHONY: build runtimes run test lint bench releases names dist

build:
	go build -o bin/ ./cmd/evbench

runtimes:
	@scripts/need.sh node chrome

run: runtimes build
	bin/evbench run --out out

test: runtimes
	@scripts/need.sh firefox
	go test ./...

lint: .tools/golangci-lint-$(GOLANGCI_LINT)/golangci-lint
	$< run ./...
	@scripts/need.sh node npm
	npm install --prefix .ci/lint --no-package-lock --no-audit --no-fund --silent
	.ci/lint/node_modules/.bin/eslint --config .ci/lint/eslint.config.mjs .

.tools/golangci-lint-%/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

bench: runtimes build
	@scripts/need.sh npm hyperfine
	npm install --prefix .tools/playwright --no-package-lock --no-audit --no-fund --silent playwright-core@1.64.1
	NODE_PATH="$(CURDIR)/.tools/playwright/node_modules" go run ./tools/speed bin/evbench
	go test ./models -run '^$$' -bench Search -benchmem

# make releases ARGS='--all 22.13.0' runs every case on one build.
releases: build
	@scripts/need.sh node
	node scripts/releases.mjs $(ARGS)

names:
	@scripts/need.sh node
	node tools/names/merge.js $$({ echo 10.22.0; grep '^[0-9]' scripts/releases.txt; } | xargs -L1 scripts/conda-node.sh) > names.tmp
	mv names.tmp models/internal/node/names/names.txt

dist:
	scripts/dist.sh
