run_make test-heavy
