# What a language's file may leave out. The guide's page on languages explains each key.

labels: text-order
parser: {package: "", version: "", sha256: "", labels: {}}
sentence_rules: ""
abbreviations: ""
final_abbreviations: ""
not_abbreviations: ""
sentence_openers: ""
attributions: ""
after_suspended_hyphen: ""
joiners: {subordinating: [], other: []}
signals: {fillers: [], connectives: []}
stemmer: ""
word_classes: ""
pronouns: ["", "", ""]
verbs: {negations: [], negations_after: {}, modals: {}, modal_tag: "", light: [], perfect: [], progressive_tag: ""}
cloze: {}
elisions: {}
excluded: {}
# A word class that is not given matches nothing.
grammar:
  subjects: &nothing "(?!)"
  determiners: *nothing
  clause_openers: *nothing
  relatives: *nothing
  frames: *nothing
  new_clause: *nothing
  markers: *nothing
  dangling: *nothing
  focus_adverbs: *nothing
  finite: *nothing
  infinitive: *nothing
  correlatives: *nothing
study:
  corpus: ""
  label_blind: false
  balanced_pool: false
  draw: {}
  folds: 5
  illustrations: []
  profiles:
    sample: {text: [], mined: 500, encoder: google/bert_uncased_L-2_H-128_A-2, larger: none}
    quick: {text: [], mined: 8000, encoder: FacebookAI/xlm-roberta-base, larger: none}
    full: {text: [], mined: 50000, encoder: FacebookAI/xlm-roberta-base, larger: none}
