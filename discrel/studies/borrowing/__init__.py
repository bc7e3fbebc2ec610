"""Three ways to a classifier without annotating: mine, guess connectives, or borrow English labels."""
