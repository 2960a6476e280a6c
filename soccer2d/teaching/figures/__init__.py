"""The pictures and explorers of each lab, kept here so that the notebooks stay short."""
