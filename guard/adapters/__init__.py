"""Translation between the guard and the programs that host it. Nothing here decides."""
