"""Shell scripts, read into actions without running them.

`quoting` and `grammar` turn text into statements, `expansion` turns words into arguments, `reader` walks the
statements, and `programs` knows what each program does with its arguments.
"""

from guard.actions.shell.reader import read_shell

__all__ = ["read_shell"]
