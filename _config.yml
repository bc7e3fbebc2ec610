# Build with `discrel build` or `discrel run`, which stage this file beside the chapters.
title: discrel
author: the discrel contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [generated]

execute:
  execute_notebooks: "off"
  stderr_output: remove

bibtex_bibfiles: [references.bib]

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions: [sphinx-mathjax-offline]
  config:
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    myst_heading_anchors: 3
    html_theme_options:
      use_download_button: true
