"""The Wine in which the test programs run: one for each pytest worker, from its first use on."""

import os
import pathlib
import subprocess

from workspace import TIMEOUT, read_line, variables_of

SYSTEM = "C:\\windows\\system32\\"
# Wine's usual thread for commands. It spins while it waits, and can crash while the program exits.
# So a test has it only by asking, and then ends its program by --quick-exit or ignores the status.
THREADED = {"WINE_D3D_CONFIG": None}


class Wine:
    """Its prefix is empty, as a replay's is, since installing into one takes longer than all the
    tests. DRAWSCOPE_TEST_INSTALLS_WINE=1 asks for one like a user's."""

    def __init__(self, folder: pathlib.Path, environment: dict):
        self.holder = None
        # Each of Wine's processes would otherwise go through every font on the machine.
        (folder / "fonts.conf").write_text("<fontconfig/>\n")
        is_installed = os.environ.get("DRAWSCOPE_TEST_INSTALLS_WINE")
        left_out = "winedbg.exe,winemenubuilder.exe,mscoree,mshtml="
        self.variables = {
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEBOOTSTRAPMODE": None if is_installed else "1",
            "WINEDLLOVERRIDES": left_out if is_installed else "wineboot.exe," + left_out,
            "WINE_D3D_CONFIG": "csmt=0",
            "FONTCONFIG_FILE": str(folder / "fonts.conf"),
            # Debian's Wine looks for its server there.
            "TMPDIR": str(folder),
        }
        self.environment = variables_of(environment, self.variables)

    def start(self):
        """Returns the variables that lead to it."""
        if self.holder:
            return self.variables
        # A shell that waits keeps the server and the desktop, whose process would otherwise be
        # started by each program, and hold that program's output open for a second after its end.
        self.holder = subprocess.Popen(
            ["wine", SYSTEM + "cmd.exe"],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert read_line(self.holder.stdout.fileno())
        subprocess.run(
            ["wine", SYSTEM + "rundll32.exe"],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT,
        )
        return self.variables

    def close(self):
        if self.holder:
            subprocess.run(["wineserver", "-k"], env=self.environment, timeout=TIMEOUT)
            self.holder.communicate(timeout=TIMEOUT)
