//go:build unix

package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASignalLeavesAReportAndWholeRows(t *testing.T) {
	// Under nohup the command would inherit an ignored hangup, and never end. A caught one is not inherited.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)

	for _, sig := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGINT} {
		t.Run(sig.String(), func(t *testing.T) {
			var out strings.Builder
			cmd := exec.Command("sandtable", "sim", "skirmish", "-n", "100000000", "--ai", "all=random", "--csv", "games.csv", "--html", "report.html")
			cmd.Dir, cmd.Stdout = t.TempDir(), &out
			require.NoError(t, cmd.Start())
			defer func() { _ = cmd.Process.Kill() }()
			rows := func() string {
				text, _ := os.ReadFile(filepath.Join(cmd.Dir, "games.csv"))
				return string(text)
			}
			require.Eventually(t, func() bool { return rows() != "" }, time.Minute, 10*time.Millisecond)
			require.NoError(t, cmd.Process.Signal(sig))
			_ = cmd.Process.Signal(sig) // as the shell repeats it
			require.Error(t, cmd.Wait())

			assert.True(t, strings.HasSuffix(rows(), "\n"))
			assert.Equal(t, statusFailed, cmd.ProcessState.ExitCode())
			assert.Contains(t, strings.ReplaceAll(out.String(), ",", ""), "interrupted after "+strconv.Itoa(strings.Count(rows(), "\n")-1)+" games")
			assert.FileExists(t, filepath.Join(cmd.Dir, "report.html"))
		})
	}
}
