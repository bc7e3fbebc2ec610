"""papermill and the book build. Nothing else in the package knows that notebooks exist."""
