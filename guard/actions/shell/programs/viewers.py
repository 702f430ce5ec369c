"""Programs that look at files or the machine, and the few options with which they do more."""

import re
from dataclasses import replace

from guard.actions.shell.invocation import Invocation, Program
from guard.actions.shell.options import names
from guard.actions.shell.scope import UNKNOWN

_VALUED = {
    "head": "-n -c --lines --bytes",
    "tail": "-n -c -s --lines --bytes --pid",
    "cut": "-d -f -c -b --delimiter --fields",
    "sort": "-k -t -o -S -T --key --output --field-separator",
    "shuf": "-n -i -o --output",
    "uniq": "-f -s -w",
    "paste": "-d",
    "join": "-t -1 -2 -j -o -a -v -e",
    "column": "-s -c -o",
    "fold": "-w",
    "fmt": "-w",
    "nl": "-b -n -s -w -v -i",
    "od": "-A -t -N -j",
    "xxd": "-l -s -c -g",
    "hexdump": "-n -s -e",
    "base64": "-w -o --output",
    "iconv": "-f -t -o --output",
    "stat": "-c --format --printf",
    "diff": "-x -I -U -C --exclude",
    "tree": "-L -I -P -o",
    "du": "-d --max-depth --exclude",
    "ls": "-I --ignore",
    "strings": "-n",
    "shasum": "-a",
}
_SEARCH_VALUED = (
    "-e -f -m -A -B -C --regexp --file --max-count --context --after-context --before-context --include --exclude "
    "--exclude-dir --glob --iglob --type --type-not --max-depth --replace --sort --pre"
)
_VERBATIM = frozenset({"cat", "bat"})


def _filter(call: Invocation) -> None:
    """Passes on some form of its input."""
    valued = _VALUED.get(call.program, "")
    options = call.options(valued)
    inputs, outputs = options.operands, options.values("-o --output") if "--output" in valued else []
    if call.program in ("uniq", "xxd"):
        inputs, outputs = inputs[:1], inputs[1:2]
    stream = call.open(inputs)
    call.stdout = stream if call.program in _VERBATIM else replace(stream, exact=False)
    call.look()
    for output in outputs:
        call.write(output, call.stdout)
    if outputs or options.has("--compress-program"):
        call.distrust()


def _translate(call: Invocation) -> None:
    call.look()
    call.stdout = replace(call.stdin, exact=False)


def _describe(call: Invocation) -> None:
    """Says something about files, without passing on their text."""
    options = call.options(_VALUED.get(call.program, ""))
    call.look()
    call.read(options.operands)
    if call.program == "tree" and options.has("-o"):
        call.write(options.value("-o"))
        call.distrust()


def _search(call: Invocation) -> None:
    options = call.options(_SEARCH_VALUED + (" -g -t -T -r -j -M" if call.program == "rg" else ""))
    named = options.has("-e --regexp -f --file --files")
    call.hide(options.values("-e --regexp") if named else options.operands[:1])
    stream = call.open(options.operands if named else options.operands[1:])
    call.stdout = replace(stream, exact=False)
    call.look()
    if options.has("--pre --pager"):
        call.distrust()


def _query(call: Invocation) -> None:
    """jq and yq: a filter, then files."""
    options = call.options("--indent -I")
    bindings = {word.position + n for word in call.arguments if word in ("--arg", "--argjson") for n in (1, 2)}
    operands = [word for word in options.operands if word.position not in bindings and word not in ("e", "eval")]
    if call.program == "yq" and options.has("-i --inplace --in-place -s --split-exp"):
        for path in operands[1:]:
            call.edit(path, "", operands[0])
        return
    source = UNKNOWN if options.has("-n --null-input") else call.open(operands[1:])
    # The filter and its bindings are all that is known of what it prints.
    values = [word for word in call.arguments if word.position in bindings]
    call.stdout = replace(source, text="\n".join([*operands[:1], *values, source.text or ""]), exact=False)
    call.look()


def _report(call: Invocation) -> None:
    call.look()


def _report_unless_set(call: Invocation) -> None:
    """These also set what they show, when given a value."""
    options = call.options("-d --date -r -v -f", attached="-I")
    if not options.has("-s --set -F -c -w -a") and all(word.startswith("+") for word in options.operands):
        call.look()


def _archive(call: Invocation) -> None:
    first = call.arguments[0] if call.arguments else ""
    lists = re.fullmatch(r"-?[vzjJ]*t[vzjJf]*|--list" if call.program == "tar" else r"-[lptv]", first)
    if lists and not any(word.startswith("-") for word in call.arguments[1:] if word not in names("-f -v -z")):
        call.look()


PROGRAMS: dict[str, Program] = {
    "cat bat tac head tail less more nl cut sort shuf uniq paste join column fold fmt rev expand comm od xxd hexdump "
    "strings base64 iconv zcat bzcat xzcat": _filter,
    "tr envsubst": _translate,
    "ls dir tree wc stat file du diff cmp readlink realpath cksum md5 md5sum shasum sha1sum sha256sum "
    "sha512sum": _describe,
    "grep egrep fgrep zgrep rg ag ack": _search,
    "jq yq": _query,
    "which whereis type whoami who w id groups uname arch nproc uptime free df ps pgrep pstree top lsof netstat "
    "printenv locale tty yes expr bc cal man help apropos locate dig nslookup host ping getent lscpu lsblk jobs "
    "dirs clear tput": _report,
    "date hostname mount alias": _report_unless_set,
    "tar unzip": _archive,
}
