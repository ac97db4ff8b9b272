package main

import (
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/kernel"
	"puzzlelab/cmd/puzzlelab/internal/notebook"
)

func kernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel",
		Short: "Register puzzlelab with Jupyter",
		Long: `Once the kernel is installed, JupyterLab, JupyterHub and other front ends offer
"` + notebook.KernelTitle + `" for new notebooks. Cells behave as they do at the prompt, and
puzzles show as pictures. Jupyter itself is installed separately.`,
		Example: `  puzzlelab kernel install && jupyter lab`,
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return usagef("say install or uninstall") },
	}
	cmd.AddCommand(kernelInstallCommand(), kernelStartCommand(), kernelUninstallCommand())
	return cmd
}

func prefixFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("prefix", "", "use `DIR`/share/jupyter, for all users of that installation")
}

func kernelInstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the kernel, for this user or under a prefix",
		Long: `Install tells Jupyter where this binary is, so install again after moving it.
The limits given here apply to every notebook.`,
		Example: `  puzzlelab kernel install
  puzzlelab kernel install --prefix /opt/jupyterhub --memory 512MiB`,
		Args: argsAsInUse,
	}
	prefix := prefixFlag(cmd)
	sessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, err := kernel.SpecDir(*prefix)
		if err != nil {
			return err
		}
		self, err := os.Executable()
		if err != nil {
			return err
		}
		if err := kernel.Install(dir, slices.Concat([]string{self, "kernel", "start"}, givenFlags(cmd, "prefix"))); err != nil {
			return err
		}
		if strings.Contains(self, "go-build") {
			cmd.PrintErrln(`This binary is a temporary one of "go run". For a kernel that lasts, "go install" it and install again.`)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Installed the kernel %q in %s\n", notebook.KernelName, dir)
		return err
	}
	return cmd
}

func kernelUninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "uninstall",
		Short:   "Remove the kernel from Jupyter",
		Long:    "Uninstall undoes an install with the same prefix. Notebooks are left alone.",
		Example: "  puzzlelab kernel uninstall",
		Args:    argsAsInUse,
	}
	prefix := prefixFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, err := kernel.SpecDir(*prefix)
		if err != nil {
			return err
		}
		if err := kernel.Uninstall(dir); err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "Removed", dir)
		return err
	}
	return cmd
}

func kernelStartCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "start CONNECTION-FILE",
		Short:   "Serve one notebook (Jupyter runs this)",
		Long:    "Start listens where the connection file says, until it is shut down or its parent ends.",
		Example: "  puzzlelab kernel start kernel-1234.json",
		// Some clients pass their own arguments on to the kernel.
		Args:               cobra.MinimumNArgs(1),
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	limits := sessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		connection, err := kernel.ReadConnection(args[0])
		if err != nil {
			return err
		}
		// This process only relays, and a class runs dozens: keep its heap small.
		debug.SetGCPercent(25)
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM)
		defer stop()
		go func() {
			kernel.AwaitParent()
			stop()
		}()
		return kernel.Serve(ctx, connection, kernel.Options{Session: *limits, Version: buildVersion(), Log: os.Stderr, Interrupts: interrupts})
	}
	return cmd
}
