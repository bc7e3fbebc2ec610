# What the papers report: language, experiment, system, metric, and then a value or one for each relation.
# French figures are Braud and Denis's (2014); English ones are Sporleder's (2007).

fr:
  natural examples:  # Table 2
    annotated:
      count: {contrast: 142, result: 162, continuation: 676, explanation: 128, all: 1108}
    implicit:
      count: {contrast: 42, result: 110, continuation: 272, explanation: 70, all: 494}
  mined examples:  # Table 2
    candidates:
      count: {contrast: 252793, result: 50297, continuation: 29261, explanation: 59909, all: 392260}
    train:
      count: {contrast: 23409, result: 23409, continuation: 23409, explanation: 23409, all: 93636}
    test:
      count: {contrast: 2926, result: 2926, continuation: 2926, explanation: 2926, all: 11704}
  connectives:  # §4.2
    in use: {count: 122}
    seen in the text: {count: 100}
  audit:  # §4.2: 18 and 37 of 250, judged by the authors
    model-labelled: {non-discourse reading: 7.2, boundary error: 14.8}
  prior shift:  # From the counts of Table 2
    natural:
      share: {contrast: 8.5, result: 22.3, continuation: 55.1, explanation: 14.2}
    candidates:
      share: {contrast: 64.4, result: 12.8, continuation: 7.5, explanation: 15.3}
  concept shift:  # §3.1
    natural:
      inter-sentential: {contrast: 57.1, result: 45.7, continuation: 70, explanation: 21.4}
    artificial:
      inter-sentential: {contrast: 57.1, result: 39.8, continuation: 96.5, explanation: 53.0}
    artificial − natural:
      inter-sentential: {contrast: 0, result: -5.9, continuation: 26.5, explanation: 31.6}
  "on natural, one draw": &table-3
    NatOnly:
      accuracy: 37.3
      f1: {contrast: 15.0, result: 47.6, continuation: 28.1, explanation: 47.9}
    ArtOnly:
      accuracy: 23.0
      f1: {contrast: 23.2, result: 15.7, continuation: 32.1, explanation: 22.4}
  "on natural, repeated": *table-3
  on artificial:  # §6.1
    ArtOnly: {accuracy: 47.8}

en:
  natural examples:  # §3
    unmarked:
      count: {summary: 44, all: 1051}
  mined examples:  # §2 and §3; "just under 7 million" and "approximately 72,000"
    candidates:
      count: {contrast: 7000000, continuation: 8500}
    pool: {count: 72000}
  connectives:  # As Braud and Denis report it, §4.2
    in use: {count: 50}
  "on natural, one draw": &word-pairs  # §2: "around 26"
    ArtOnly, word pairs: {accuracy: 26}
  "on natural, repeated": *word-pairs
  on artificial:  # §2
    ArtOnly, word pairs: {accuracy: 42}
