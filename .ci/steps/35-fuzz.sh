# Seeded, so a finding can be repeated. To search for new faults: .venv/bin/python -m fuzz --help
run_make .venv/installed
.venv/bin/python -m fuzz --seed 1 --rounds 3 --seconds 300
.venv/bin/python -m fuzz --seed 1 --rounds 10 --seconds 300 --growth --longest 64000
