version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nilerr
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        models:
          files: ["**/models/**", "!$test"]
          deny:
            - { pkg: evbench/drivers, desc: a model must not see real runs }
            - { pkg: os/exec, desc: a model starts no process }
        drivers:
          files: ["**/drivers/**"]
          deny:
            - { pkg: evbench/models, desc: a driver must not know what the model expects }
        engine:
          files: ["$all", "!**/models/internal/engine/**"]
          deny:
            - { pkg: modernc.org/libquickjs, desc: only models/internal/engine touches the engine }
formatters:
  enable:
    - gofmt
