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
  config:
    # Jupyter Book's own list has sphinx_thebe too, whose script throws an error on every page.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - sphinxcontrib.bibtex
      - sphinx-mathjax-offline
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - discrel.runner.downloads
      - discrel.runner.glossary
      - discrel.runner.search
    # A search for one of these words finds its page first.
    search_words:
      guide/running: [rerun, rerunning, reproduce, reproducing, recompute]
    autodoc_typehints: none
    autodoc_member_order: bysource
    add_module_names: false
    napoleon_google_docstring: false
    napoleon_numpy_docstring: true
    napoleon_use_ivar: true
    # Or an attribute such as classes_ would be read as a link.
    strip_signature_backslash: true
    default_role: code
    html_context: {default_mode: auto}
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    myst_heading_anchors: 3
    # Or "AdaBoost.MH" would link to a site of that name.
    myst_linkify_fuzzy_links: false
    nb_code_prompt_show: "Show the {type}"
    nb_code_prompt_hide: "Hide the {type}"
