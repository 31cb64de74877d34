"""Learning from games: the analysis, exercises, the daily puzzle and the trainer."""
