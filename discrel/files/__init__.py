"""Users' tables of examples: read as people save them, and written so that a spreadsheet runs nothing."""
