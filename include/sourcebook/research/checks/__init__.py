"""What stands between a model's words and a report. Each check sees only a text and its quotes."""
