"""GEMINI as its paper has it: identifier tokens and group tags in a BART that is trained whole."""
