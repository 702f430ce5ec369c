"""What fit_scorer.py and resemblance_speed.py share."""
