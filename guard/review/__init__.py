"""Looking back: how well the guard does, and what it has done."""
