# What the papers report: language, experiment, system, metric, and then a value or one for each relation.
# French figures are Braud and Denis's (2014); English ones are Sporleder's (2007), unless they say otherwise.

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
  "scores, one draw": &all-systems  # Table 3, and the text of §6.2 to §6.4
    <<: *table-3
    Union: {accuracy: 22.6}
    ArtSub: {accuracy: 34.5}
    NatW: {accuracy: 38.9, f1: {continuation: 44.7}}
    AddPred:
      accuracy: 39.3
      f1: {contrast: 16.0, result: 50.6, continuation: 31.9, explanation: 46.7}
    ArtInit:
      accuracy: 40.1
      f1: {contrast: 16.9, result: 45.9, continuation: 34.0, explanation: 52.2}
    LinInt: {accuracy: 39.3}
    ArtOnly+selec: {accuracy: 25.0, f1: {contrast: 28.8}}
    Union+selec: {accuracy: 40.1}
    NatW+selec:
      accuracy: 41.3
      f1: {contrast: 19.2, result: 48.3, continuation: 32.4, explanation: 53.4}
    AddPred+selec:
      accuracy: 41.7
      f1: {contrast: 20.8, result: 51.0, continuation: 31.2, explanation: 53.9}
  "scores, repeated": *all-systems
  "gain, one draw": &gains  # Those accuracies, minus NatOnly's
    ArtOnly: {difference: -14.3}
    Union: {difference: -14.7}
    ArtSub: {difference: -2.8}
    NatW: {difference: 1.6}
    AddPred: {difference: 2.0}
    ArtInit: {difference: 2.8}
    LinInt: {difference: 2.0}
    ArtOnly+selec: {difference: -12.3}
    Union+selec: {difference: 2.8}
    NatW+selec: {difference: 4.0}
    AddPred+selec: {difference: 4.4}
  "gain, repeated": *gains
  t-test:  # §6.2, §6.3 and footnote 8
    ArtInit: {p: 0.18, Cohen's d: 0.39}
    NatW+selec: {p: 0.077, Cohen's d: 0.68, correlation: 0.67}
    AddPred+selec: {Cohen's d: 0.756, correlation: 0.842}
  "choices, one draw": &choices  # §6.2
    "NatW: c": {mean: 1020, std: 272}
    "LinInt: α": {mean: 0.3, std: 0.18}
  "choices, repeated": *choices
  feature gaps:  # §6.4, of 850 features
    features:
      over 30 points: {contrast: 0, result: 2, continuation: 0, explanation: 5}
  headline:  # Table 3, the best system
    chosen on inner folds: {accuracy: 41.7}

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
  on automatic:  # §2
    BoosTexter, automatic: {accuracy: 61}
    Naive Bayes, automatic: {accuracy: 42}
  "on manual, 5 × 2": &manual
    BoosTexter, automatic: {accuracy: 25.8}  # As Braud and Denis give it, §2; she says "around 26"
    Naive Bayes, automatic: {accuracy: 26}
    BoosTexter, manual:  # Table 2
      accuracy: 40.3
      precision: {continuation: 36.78, result: 38.53, summary: 13.75, explanation: 49.80, contrast: 36.70, all: 35.11}
      recall: {continuation: 36.85, result: 46.32, summary: 3.64, explanation: 50.15, contrast: 32.21, all: 33.83}
      f1: {continuation: 36.77, result: 41.99, summary: 5.63, explanation: 49.85, contrast: 34.19, all: 33.69}
  "on manual, repeated": *manual
  break-even:  # §2
    BoosTexter: {manual examples: 140}
  learning curve:
    manual, 140 examples: {accuracy: 25.8}
    manual, 500 examples: {accuracy: 40}
  "random, halves swapped": &figure-2  # The points of Figure 2 that §4.1 gives, some as "around"
    BoosTexter, rate 0%: {accuracy: 40.3}
    BoosTexter, rate 100%: {accuracy: 37.97}
    BoosTexter, rate 300%: {accuracy: 33}
    Naive Bayes, rate 160%: {accuracy: 25}
    Naive Bayes, rate 300%: {accuracy: 25}
  "random, repeated": *figure-2
  "random, five samples":
    BoosTexter, rate 100%:  # Table 4
      accuracy: 37.97
      precision: {continuation: 38.27, result: 37.06, summary: 12.67, explanation: 43.62, contrast: 39.57, all: 34.24}
      recall: {continuation: 38.93, result: 37.07, summary: 18.18, explanation: 46.27, contrast: 31.55, all: 34.40}
      f1: {continuation: 38.54, result: 37.06, summary: 14.84, explanation: 44.77, contrast: 34.64, all: 33.94}
  "origin, one split": &table-1
    judge:
      accuracy: 74.95
      precision: {natural: 66.93, artificial: 97.46, all: 82.20}
      recall: {natural: 98.67, artificial: 51.24, all: 74.96}
      f1: {natural: 79.76, artificial: 67.17, all: 73.47}
      predicted: {natural: 774, artificial: 276}
      gold standard: {natural: 525, artificial: 525, all: 1050}
      correct: {natural: 518, artificial: 269, all: 787}
  "origin, repeated": *table-1
  "filter, one split": &filter
    manual only: {accuracy: 40.3}
    random: {accuracy: 37.97}
    filtered:  # Table 3
      accuracy: 35.24
      precision: {continuation: 38.06, result: 29.81, summary: 7.14, explanation: 40.72, contrast: 32.50, all: 29.64}
      recall: {continuation: 39.23, result: 23.31, summary: 4.55, explanation: 50.75, contrast: 31.94, all: 29.95}
      f1: {continuation: 38.64, result: 26.16, summary: 5.56, explanation: 45.19, contrast: 32.22, all: 29.55}
    filtered against random: {χ²: 1.54, p of χ²: 0.22}
  "filter, repeated": *filter
  judge:  # §4.2
    one split: &judge {pool called manual: 66, examples added: 525}
    repeated: *judge
  "greedy, one sample": &table-5
    selected, on development: {accuracy: 31.88}
    selected: {accuracy: 25.62}
    all features: {accuracy: 25.37}
  "greedy, repeated": *table-5
  features:  # From Table 6
    one sample: &table-6
      features selected: 3.6
      runs with a lexical feature: 100
      picks that are length, part of speech or inter/intra: 5.56
    repeated: *table-6
  headline:  # Table 2, on another corpus
    chosen on inner folds: {accuracy: 40.3}
  gum7:  # Liu, Wan and Strube (2024), Table 3
    the commonest relation: {accuracy: 35.82, f1: 7.54}
    plain tuning: {accuracy: 37.80, f1: 32.52}
    their method: {accuracy: 41.88, f1: 37.56}
    tuned on the implicit labels: {accuracy: 62.08, f1: 56.81}
