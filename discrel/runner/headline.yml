# The figure on the first page: for each panel, the result that stands for each kind of training.
# The results of a panel share their test examples and folds.

"English (Sporleder)\nchance 20%":
  mined examples: transfer / on manual, repeated / BoosTexter, automatic
  annotated examples: transfer / on manual, repeated / BoosTexter, manual
  both: filtered_selection / filter, repeated / filtered
"French (Braud and Denis)\nchance 25%":
  mined examples: comparison / scores, repeated / ArtOnly
  annotated examples: comparison / scores, repeated / NatOnly
  both: comparison / scores, repeated / AddPred+selec
