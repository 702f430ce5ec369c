command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install postgresql
command -v pgbouncer >/dev/null || apt_install pgbouncer
run_make test-postgres
