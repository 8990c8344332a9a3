"""TP-EABS (Liu and Xu): a sentence extractor and a pointer Transformer, trained apart and then together."""
