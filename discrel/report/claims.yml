# The papers' claims, and the rule that decides each part. A part is judged on the result row whose
# experiment is the claim's id and whose system is the part's name.
#   greater: A > B. `paper` is the paper's difference, where it gives one.
#   not_greater: A ≤ B.
#   above, below, at_least, at_most: thresholds on the mean.

S1:
  language: en
  section: "2"
  claim: Relations can be learnt from automatic data
  figures: BoosTexter 61, Naive Bayes 42, chance 20
  parts:
    BoosTexter > chance: {rule: greater, paper: 41}
    Naive Bayes > chance: {rule: greater, paper: 22}
S2:
  language: en
  section: "2"
  claim: Those models fall on manual examples
  figures: about 26, both
  parts:
    "BoosTexter: on automatic > on manual": {rule: greater, paper: 35}
    "Naive Bayes: on automatic > on manual": {rule: greater, paper: 16}
S3:
  language: en
  section: "2"
  claim: A few hundred manual examples beat all the automatic ones
  figures: 40.3 and 25.8; about 140 match 72,000
  parts:
    525 manual > all automatic: {rule: greater, paper: 14.5}
S4:
  language: en
  section: "4.1"
  claim: Random automatic examples help Naive Bayes, then level off
  figures: about 25 from a rate of 160%
  parts:
    rate 160% > rate 0%: {rule: greater}
    rate 300% ≤ rate 160%: {rule: not_greater}
S5:
  language: en
  section: "4.1"
  claim: Random automatic examples hurt BoosTexter
  figures: 40.3, 37.97 at a rate of 100%, about 33 at 300%
  parts:
    rate 0% > rate 300%: {rule: greater, paper: 7.3}
S6:
  language: en
  section: "4.2"
  claim: Manual and automatic examples can be told apart
  figures: 74.95; recall 98.67 and 51.24; 66 of the pool called manual
  parts:
    accuracy > 50: {rule: greater, paper: 24.95}
S7:
  language: en
  section: "4.2"
  claim: Filtering does not help
  figures: filtered 35.24, random 37.97, manual only 40.3
  parts:
    filtered ≤ random: {rule: not_greater, paper: -2.73}
    filtered ≤ manual only: {rule: not_greater, paper: -5.06}
S8:
  language: en
  section: "5"
  claim: Greedy feature selection does not help
  figures: selected 25.62, all features 25.37
  parts:
    selected ≤ all features: {rule: not_greater, paper: 0.25}
S9:
  language: en
  section: "5"
  claim: Feature selection overfits, and picks few and unstable features
  figures: development 31.88; 3.6 features
  parts:
    development > test: {rule: greater, paper: 6.26}
    features selected: {at_most: 8, paper: 3.6}
    Jaccard index between runs: {below: 0.5}
S10:
  language: en
  section: "5"
  claim: Feature selection picks lexical features, and avoids the ones that shift
  figures: 5 of 5 runs; 1 of 18 picks
  parts:
    runs with a lexical feature: {at_least: 80, paper: 100}
    picks that are length, part of speech or inter/intra: {at_most: 15, paper: 5.56}
    "such picks: control − manual development set": {above: 0}
B1:
  language: fr
  section: "6.1"
  claim: ArtOnly falls on natural examples
  figures: on artificial 47.8, on natural 23.0, NatOnly 37.3
  parts:
    "ArtOnly: on artificial > on natural": {rule: greater, paper: 24.8}
    NatOnly > ArtOnly: {rule: greater, paper: 14.3}
B2:
  language: fr
  section: "3.1"
  claim: The inter-sentential share shifts for two relations
  figures: >-
    natural and artificial: continuation 70 and 96.5; explanation 21.4 and 53.0; contrast 57.1 in both;
    result 45.7 and 39.8
  parts:
    "continuation: artificial − natural": {above: 15, paper: 26.5}
    "explanation: artificial − natural": {above: 15, paper: 31.6}
    "contrast: artificial − natural": {at_least: -15, at_most: 15, paper: 0}
    "result: artificial − natural": {at_least: -15, at_most: 15, paper: -5.9}
B3:
  language: fr
  section: "6.2"
  claim: Union behaves like ArtOnly
  figures: Union 22.6, ArtOnly 23.0
  parts:
    Union ≤ ArtOnly: {rule: not_greater, paper: -0.4}
B4:
  language: fr
  section: "6.2"
  claim: Without selection, no combination wins significantly
  figures: ArtInit 40.1, AddPred 39.3, LinInt 39.3, NatW 38.9, ArtSub 34.5
  parts:
    systems > NatOnly after Holm's correction: {at_most: 0, paper: 0}
B5:
  language: fr
  section: "6.2"
  claim: The best mixes favour natural data, about 2.5 to 1
  figures: c 1020 ± 272, α 0.3 ± 0.18
  parts:
    median of c · natural / artificial: {at_least: 1, at_most: 6, paper: 2.5}
    median of (1 − α) / α: {at_least: 1, at_most: 6, paper: 2.5}
B6:
  language: fr
  section: "6.3"
  claim: Confidence selection helps
  figures: ArtOnly 25.0, Union 40.1, NatW 41.3; mean threshold 0.7
  parts:
    ArtOnly+selec > ArtOnly: {rule: greater, paper: 2.0}
    Union+selec > Union: {rule: greater, paper: 17.5}
    NatW+selec > NatW: {rule: greater, paper: 2.4}
B7:
  language: fr
  section: "6.3"
  claim: AddPred+selec beats NatOnly
  figures: AddPred+selec 41.7, NatOnly 37.3
  parts:
    AddPred+selec > NatOnly: {rule: greater, paper: 4.4}
B8:
  language: fr
  section: "6.4"
  claim: More weight on artificial data helps contrast and continuation, and hurts result and explanation
  figures: "best F1: contrast 28.8, continuation 44.7"
  parts:
    "contrast F1: α 0.8 > α 0.1": {rule: greater}
    "continuation F1: α 0.8 > α 0.1": {rule: greater}
    "result F1: α 0.1 > α 0.8": {rule: greater}
    "explanation F1: α 0.1 > α 0.8": {rule: greater}

# Our own predictions. They have no paper, and are judged on DiscoGeM with the calibrated interval.
C1:
  language: en
  claim: A few hundred annotated examples beat the whole mined pool
  parts:
    "MaxEnt: 240 annotated > all mined": {rule: greater}
    "BoosTexter: 240 annotated > all mined": {rule: greater}
C2:
  language: en
  claim: Braud and Denis's best combination gains nothing
  parts:
    AddPred+selec ≤ NatOnly: {rule: not_greater}
C3:
  language: en
  claim: Mined examples teach something, and their genre matters little
  parts:
    ArtOnly > chance: {rule: greater}
    mined from Europarl ≤ mined from Wikipedia: {rule: not_greater}
C4:
  language: en
  claim: With no annotation, mined examples add to an encoder
  parts:
    "at 0: with mined > cloze control": {rule: greater}
C5:
  language: en
  claim: With very few annotated examples, mined ones add a lot
  parts:
    "at 20: with mined > annotated only": {rule: greater}
    "at 20: with mined − annotated only": {at_least: 5}
    "at 20: with mined > cloze control": {rule: greater}
C6:
  language: en
  claim: With a few hundred annotated examples, mined ones add nothing
  parts:
    "at 480: with mined ≤ annotated only": {rule: not_greater}
