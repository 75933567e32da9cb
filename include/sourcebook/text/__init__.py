"""Sentences, tokens, numbers, dates and language cues, for every package."""
