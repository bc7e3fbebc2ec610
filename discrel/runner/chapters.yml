# The chapters by part, in the order of a rerun. A chapter's name is its notebook's, with a suffix for a twin.
#   parameters: those that differ from the notebook's defaults.
#   only_language: for a notebook that has no `language` parameter, and does not use every language.
#   needs_raw_text, needs_encoder: what to download or install first.
#   also_reads: corpora to download besides its languages' own.
#   twin_of: the chapter whose prose the published book does not repeat in this one.
#   runs_without_mined: it has something to show for a user's relations that cannot be mined.

The data:
  natural: {needs_raw_text: false}
  mining: {twin_of: mining-en}
  mining-en: {parameters: {language: en}}
  primer: {only_language: en}
  shifts: {}
  shifts-en: {parameters: {language: en}, twin_of: shifts}
The baselines:
  baselines: {runs_without_mined: true}
  baselines-en: {parameters: {language: en}, runs_without_mined: true, twin_of: baselines}
Sporleder (2007):
  boosting: {only_language: en}
  transfer: {only_language: en}
  random_selection: {only_language: en}
  filtered_selection: {}
  filtered_selection-fr: {parameters: {language: fr}, twin_of: filtered_selection}
  feature_selection: {only_language: en}
"Braud and Denis (2014): the methods":
  union: {}
  art_sub: {}
  nat_w: {}
  add_pred: {}
  add_prob: {}
  art_init: {}
  lin_int: {}
  confidence_selection: {}
"Braud and Denis (2014): the findings":
  comparison: {}
  comparison-en: {parameters: {language: en}, twin_of: comparison}
  relations: {}
  gain_audit: {}
How firm the verdicts are:
  calibration: {only_language: en, needs_raw_text: false}
  robustness: {}
  confirmation: {also_reads: [discogem]}
Beyond the papers:
  causes: {twin_of: causes-en}
  causes-en: {parameters: {language: en, per_relation: 300}}
  causes-gdtb: {parameters: {language: en, variant: gdtb, per_relation: 150}, twin_of: causes-en}
  later_methods: {}
  later_methods-en: {parameters: {language: en}, twin_of: later_methods}
  budget: {needs_encoder: true, also_reads: [discogem]}
  coverage: {only_language: en, needs_encoder: true, also_reads: [gdtb, discogem, gentle]}
  tuning: {only_language: en, needs_encoder: true, also_reads: [gdtb, discogem, gentle]}
  borrowing: {needs_encoder: true, also_reads: [gdtb, gentle, discogem, pcc, gnad]}
  benchmark: {only_language: en, needs_encoder: true, also_reads: [gum7]}
  encoders: {needs_encoder: true}
  encoders-en: {parameters: {language: en}, needs_encoder: true, twin_of: encoders}
Your own work:
  tutorial: {only_language: en}
