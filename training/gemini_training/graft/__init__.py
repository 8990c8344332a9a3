"""The shipped model: GEMINI grafted onto a frozen BART."""
