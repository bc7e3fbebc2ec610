# How `make ready-models` makes the ready models. Each head learns from GDTB's training
# documents. Its layers and weights were chosen on GDTB's train and dev documents, and on ANNODIS.
#
# outliers:         the hidden units with the largest mean size, over the first nine layers
# within_sentences: what a pair within one sentence counts for in training
# models:           each file's name, its language, and the raw text that gives its centre if not GDTB's
# tested_on:        the test sets whose scores each file stores

- encoder: FacebookAI/roberta-base
  revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
  layers: [7, 8]
  outliers: [588, 77, 217, 330, 551, 453, 82, 496]
  within_sentences: 0.5
  models:
    en: {language: en}
  tested_on:
    en: [gdtb, gentle, discogem]

- encoder: FacebookAI/xlm-roberta-base
  revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
  layers: [7, 8]
  outliers: [588, 306, 239, 152, 459, 151, 72, 259]
  within_sentences: 0
  models:
    multilingual: {language: en}
    fr: {language: fr, text: wikinews-fr}
    de: {language: de, text: gnad}
  tested_on:
    fr: [annodis]
    de: [pcc]
