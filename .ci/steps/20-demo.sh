run_make demo
