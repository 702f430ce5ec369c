"""Throw-away servers on loopback. `python -m tests.ledger.cluster COMMAND...` runs a command beside a PostgreSQL."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

# Neither server will run as root.
_AS_USER = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
_POOLER = """
[databases]
postgres = host=127.0.0.1 port={server} user=guard password={password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
"""


def find(program):
    """Debian keeps these programs off the path."""
    folders = [os.environ["PATH"], *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)]
    return shutil.which(program, path=os.pathsep.join([*folders, "/usr/sbin"]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex(12)
        self.url = f"postgresql://guard:{self.password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(self.password)
        self._run("initdb", "--no-sync", "--no-locale", "-EUTF8", "-Uguard", "-Ascram-sha-256", "--pwfile=password")

    def start(self):
        self._run("pg_ctl", "start", "--log=log", f"--options=-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self, mode="fast"):
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", f"--mode={mode}")

    @contextmanager
    def pooler(self):
        """The URL of a PgBouncer in front, which lends out a server connection for one transaction at a time."""
        port = free_port()
        (self.folder / "pooler.ini").write_text(_POOLER.format(server=self.port, port=port, password=self.password))
        url = f"postgresql://guard@127.0.0.1:{port}/postgres"
        with subprocess.Popen([find("pgbouncer"), "--quiet", "pooler.ini"], cwd=self.folder, **_AS_USER) as process:
            try:
                _wait_for(url)
                yield url
            finally:
                process.kill()

    def _run(self, program, *arguments):
        command = [find(program), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **_AS_USER)


def _wait_for(url):
    for _ in range(500):
        if psycopg.pq.PGconn.ping(url.encode()) == psycopg.pq.Ping.OK:
            return
        time.sleep(0.02)
    raise TimeoutError("PgBouncer did not start")


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="guard-postgres-", dir="/tmp") as folder:  # which any user can reach
        if _AS_USER:
            shutil.chown(folder, _AS_USER["user"])
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop("immediate")


if __name__ == "__main__":
    if not find("initdb"):
        sys.exit("PostgreSQL's server is not installed: initdb is not on the path")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with running_cluster() as started:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "GUARD_TEST_POSTGRES": started.url}))
