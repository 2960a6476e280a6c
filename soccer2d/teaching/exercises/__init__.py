"""The exercises of each lab: their cases, and the mistakes that `check` recognises."""
