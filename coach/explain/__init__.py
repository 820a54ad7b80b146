"""The solver's answers in words: reasons, figures and costs."""
