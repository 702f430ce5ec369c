run_make lint
