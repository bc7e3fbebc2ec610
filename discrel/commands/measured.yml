# For each system that needs no annotation: the published results that `discrel train` quotes, by corpus.

SelfTrainedPrior on encoder:
  GUM: budget / GUM, 0 / with mined / macro recall
  DiscoGeM: budget / DiscoGeM, 0 / with mined / macro recall
  ANNODIS: budget / ANNODIS, 0 / with mined / macro recall
SelfTrainedPrior on braud-denis:
  GUM: budget / GUM on the papers' features, 0 / with mined / macro recall
  DiscoGeM: budget / DiscoGeM on the papers' features, 0 / with mined / macro recall
  ANNODIS: budget / ANNODIS on the papers' features, 0 / with mined / macro recall
ArtOnly on braud-denis:
  GUM: baselines-en / on natural, repeated / ArtOnly / accuracy
  DiscoGeM: confirmation / DiscoGeM / ArtOnly / macro recall
  ANNODIS: baselines / on natural, repeated / ArtOnly / accuracy
BoosTexter on sporleder:
  GUM: transfer / on manual, repeated / BoosTexter, automatic / accuracy
  DiscoGeM: confirmation / DiscoGeM / BoosTexter, mined / macro recall
WordPairNB on word-pairs:
  GUM: baselines-en / on natural, repeated / ArtOnly, word pairs / accuracy
  ANNODIS: baselines / on natural, repeated / ArtOnly, word pairs / accuracy
