package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the release command, through the linker.
var releaseVersion string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the build",
		Long: `Version prints the version of puzzlelab, the Go that built it, the system that
it is for and, if it was built in a clone, the commit.`,
		Example:           "  puzzlelab version",
		Args:              argsAsInUse,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), versionLine())
			return err
		},
	}
}

func versionLine() string {
	return fmt.Sprintf("puzzlelab %s %s %s/%s%s",
		buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH, commitNote(buildInfo().Settings))
}

func buildInfo() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return new(debug.BuildInfo)
}

// buildVersion returns the name of the release, or else the version that the
// go command stamped into the binary.
func buildVersion() string { return cmp.Or(releaseVersion, buildInfo().Main.Version, "(devel)") }

// commitNote describes the commit that a build came from, if it is known.
func commitNote(settings []debug.BuildSetting) string {
	vcs := map[string]string{}
	for _, s := range settings {
		vcs[s.Key] = s.Value
	}
	if vcs["vcs.revision"] == "" {
		return ""
	}
	changed := ""
	if vcs["vcs.modified"] == "true" {
		changed = ", with changes"
	}
	return fmt.Sprintf(" (commit %.12s of %.10s%s)", vcs["vcs.revision"], vcs["vcs.time"], changed)
}
