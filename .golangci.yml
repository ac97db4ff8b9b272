version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - misspell
    - nolintlint
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        # A failed write to a terminal has nobody to be reported to, and a
        # buffered writer repeats its error on Flush.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
