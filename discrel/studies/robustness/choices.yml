# Each choice sets some fields of `Setup`, and lists the claims that it could move.
choices:
  # This is no change. It must give each chapter's own figures.
  as planned:
    claims: [S1, S2, S3, S4, S5, S6, S7, S8, S9, S10, B1, B2, B3, B4, B5, B6, B7, B8]
  calibrated interval:
    is_calibrated: true
    claims: [S1, S2, S3, S4, S5, S6, S7, S8, S9, B1, B3, B4, B6, B7, B8]
  position matched:
    position: matched
    few_searches: true
    claims: [S2, S3, S5, S7, S8, S10, B1, B3, B6, B7]
  position hidden:
    position: hidden
    few_searches: true
    claims: [S2, S3, S5, S7, S8, S10, B1, B3, B6, B7]
  unseen word pairs smoothed:
    unseen: smooth
    claims: [S1, S2, S4]
  et not mined:
    unmined: et
    claims: [B1, B2]
  implicit examples only:
    variant: implicit
    claims: [S2, S3]
  label-blind examples:
    variant: label-blind
    few_searches: true
    claims: [B1, B4, B7]
  all examples with no cap:
    is_capped: false
    few_searches: true
    claims: [B1, B4, B7]
  plain solver:
    solver: lbfgs
    few_searches: true
    claims: [B5, B6, B7]
  macro recall:
    score: macro recall
    claims: [S3, S5, S8]

# What is mined on top of the pool before positions are matched, by language.
#   between, within: the relations that the pool seldom has between two sentences, or within one.
#   connectives: more of them, as in a language's file.
top_up:
  en:
    between: [explanation]
    within: [continuation]
    connectives:
      explanation:
        after all: {category: adverb, mobile: true, comma: true}
