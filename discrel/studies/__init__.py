"""What only a chapter needs: a module for each paper and each later study."""
