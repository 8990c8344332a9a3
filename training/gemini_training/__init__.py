"""Trains GEMINI on a frozen BART, from the examples that `gemini-summarizer label --examples` writes."""
