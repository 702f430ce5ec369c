# As on a new machine: with no server.
unset GUARD_TEST_POSTGRES
run_make test
