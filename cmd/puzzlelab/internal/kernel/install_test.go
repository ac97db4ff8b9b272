package kernel

import (
	"path/filepath"
	"testing"
)

func TestUserDataDir(t *testing.T) {
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, map[string]string{"APPDATA": "roaming", "LOCALAPPDATA": "local", "HOME": "home", "USERPROFILE": "home"}[name])
	}
	t.Setenv("JUPYTER_DATA_DIR", "")
	t.Setenv("XDG_DATA_HOME", "")
	for _, c := range []struct{ system, platformDirs, want string }{
		{"linux", "0", "home/.local/share/jupyter"},
		{"linux", "1", "home/.local/share/jupyter"},
		{"darwin", "Off", "home/Library/Jupyter"},
		{"darwin", "1", "home/Library/Application Support/Jupyter"},
		{"windows", "no", "roaming/jupyter"},
		{"windows", "", "local/Jupyter"},
	} {
		t.Setenv("JUPYTER_PLATFORM_DIRS", c.platformDirs)
		if got, err := userDataDir(c.system); err != nil || filepath.ToSlash(got) != c.want {
			t.Errorf("on %s with JUPYTER_PLATFORM_DIRS=%q: %q, %v, want %q", c.system, c.platformDirs, got, err, c.want)
		}
	}
}
