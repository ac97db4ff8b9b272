package kernel

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"

	"puzzlelab/puzzles/textfile"
)

// A Connection is the content of the file in which Jupyter tells a kernel
// where to listen and how to sign.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
}

// ReadConnection reads a connection file. It fills in no address or port: the
// kernel binds only what the file names.
func ReadConnection(path string) (Connection, error) {
	c := Connection{Transport: "tcp", Scheme: "hmac-sha256"}
	data, err := textfile.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s: not a connection file: %w", path, err)
	}
	switch {
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("%s: transport %q is neither tcp nor ipc", path, c.Transport)
	case c.IP == "":
		return c, fmt.Errorf(`%s: the connection file names no "ip"`, path)
	case min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) < 1:
		return c, fmt.Errorf("%s: the connection file must name all five ports", path)
	case c.Key != "" && hashOf(c.Scheme) == nil:
		return c, fmt.Errorf("%s: signature scheme %q is neither hmac-sha256 nor hmac-sha512", path, c.Scheme)
	}
	return c, nil
}

func (c Connection) listen(port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		path := c.IP + "-" + strconv.Itoa(port)
		// A kernel that was killed leaves its sockets to the one that replaces it.
		if info, err := os.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSocket {
			_ = os.Remove(path) // Listen reports it if it is still there
		}
		return net.Listen("unix", path)
	}
	host, network := c.IP, "tcp"
	if host == "*" || host == "0.0.0.0" {
		host, network = "0.0.0.0", "tcp4" // "tcp" would take every IPv6 address too
	}
	return net.Listen(network, net.JoinHostPort(host, strconv.Itoa(port)))
}
