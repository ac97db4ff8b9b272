package kernel

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/puzzles/atomicfile"
	"puzzlelab/puzzles/textfile"
)

// logo is the kernel's tile in JupyterLab's launcher.
const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
<rect width="64" height="64" rx="12" fill="#1f4e8c"/>
<circle cx="19" cy="19" r="11" fill="#fff"/><circle cx="45" cy="19" r="11" fill="#f0e442"/>
<circle cx="19" cy="45" r="11" fill="#f0e442"/><circle cx="45" cy="45" r="11" fill="#d55e00"/>
</svg>
`

// SpecDir returns the folder in which Jupyter looks for this kernel: under the
// prefix of an installation or, if that is empty, among the user's own data.
func SpecDir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		data, err = userDataDir(runtime.GOOS)
		if err != nil {
			return "", fmt.Errorf("cannot find Jupyter's folder: %w; use --prefix", err)
		}
	}
	return filepath.Join(data, "kernels", notebook.KernelName), nil
}

// userDataDir follows jupyter_core's paths.jupyter_data_dir.
func userDataDir(system string) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	setting, isSet := os.LookupEnv("JUPYTER_PLATFORM_DIRS")
	platformDirs := isSet && !slices.Contains([]string{"no", "n", "false", "off", "0", "0.0"}, strings.ToLower(setting))
	home, err := os.UserHomeDir()
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case system == "windows" && platformDirs:
		return filepath.Join(cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "Jupyter"), err
	case system == "windows":
		return filepath.Join(cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "jupyter"), err
	case system == "darwin" && platformDirs:
		return filepath.Join(cmp.Or(xdg, filepath.Join(home, "Library", "Application Support")), "Jupyter"), err
	case system == "darwin":
		return filepath.Join(home, "Library", "Jupyter"), err
	case xdg != "":
		return filepath.Join(xdg, "jupyter"), nil
	}
	return filepath.Join(home, ".local", "share", "jupyter"), err
}

// Install writes a kernel spec into dir. Jupyter will run argv with the name of
// a connection file added.
func Install(dir string, argv []string) error {
	spec, err := json.MarshalIndent(fields{
		"argv":           append(argv[:len(argv):len(argv)], "{connection_file}"),
		"display_name":   notebook.KernelTitle,
		"language":       "go",
		"interrupt_mode": "message", // Windows has no signal for it
		"metadata":       fields{"debugger": true},
	}, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return textfile.PathError(dir, err)
	}
	if err := atomicfile.WriteFile(filepath.Join(dir, "logo-svg.svg"), []byte(logo)); err != nil {
		return err
	}
	return atomicfile.WriteFile(filepath.Join(dir, "kernel.json"), append(spec, '\n'))
}

// Uninstall removes the kernel spec in dir.
func Uninstall(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: the kernel is not installed here", dir)
	}
	if err := os.RemoveAll(dir); err != nil {
		return textfile.PathError(dir, err)
	}
	return nil
}
