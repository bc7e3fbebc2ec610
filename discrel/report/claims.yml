# The papers' claims, and the rule that decides each part. A part is judged on the result row whose
# experiment is the claim's id and whose system is the part's name.
#   greater: A > B. `paper` is the paper's difference, where it gives one.
#   not_greater: A ≤ B.
#   above, below, at_least, at_most: thresholds on the mean.
#   compares, unit: what the figure is, for the reader. The unit is percentage points unless it is given.
# A claim's `figures` say in whole sentences what its paper reports.

S1:
  language: en
  section: "2"
  claim: Relations can be learnt from mined examples
  figures: >-
    On mined examples, BoosTexter's accuracy is 61% and Naive Bayes's 42%, where chance is 20%.
  parts:
    BoosTexter > chance:
      {rule: greater, paper: 41, compares: "BoosTexter's accuracy on mined examples, minus chance"}
    Naive Bayes > chance:
      {rule: greater, paper: 22, compares: "Naive Bayes's accuracy on mined examples, minus chance"}
S2:
  language: en
  section: "2"
  claim: Models trained on mined examples fall on annotated ones
  figures: >-
    On annotated examples, the accuracy of both classifiers falls to about 26%.
  parts:
    "BoosTexter: on automatic > on manual":
      {rule: greater, paper: 35, compares: "BoosTexter's accuracy on mined examples, minus that on annotated ones"}
    "Naive Bayes: on automatic > on manual":
      {rule: greater, paper: 16, compares: "The same fall for Naive Bayes"}
S3:
  language: en
  section: "2"
  claim: A few hundred annotated examples beat all the mined ones
  figures: >-
    BoosTexter's accuracy is 40.3% from 525 annotated examples, and 25.8% from all 72,000 mined ones. About
    140 annotated examples match those.
  parts:
    525 manual > all automatic:
      {rule: greater, paper: 14.5, compares: "Accuracy from 525 annotated examples, minus that from all the mined ones"}
S4:
  language: en
  section: "4.1"
  claim: Random mined examples help Naive Bayes, then level off
  figures: >-
    Naive Bayes's accuracy rises until there are 1.6 mined examples for each annotated one, and then stays
    at about 25%.
  parts:
    rate 160% > rate 0%:
      {rule: greater, compares: "Accuracy with 1.6 mined examples for each annotated one, minus that with none"}
    rate 300% ≤ rate 160%:
      {rule: not_greater, compares: "Accuracy with 3 for each, minus that with 1.6"}
S5:
  language: en
  section: "4.1"
  claim: Random mined examples hurt BoosTexter
  figures: >-
    BoosTexter's accuracy falls from 40.3% with no mined example to 37.97% with one for each annotated
    example, and to about 33% with three.
  parts:
    rate 0% > rate 300%:
      {rule: greater, paper: 7.3, compares: "Accuracy with no mined example, minus that with 3 for each annotated one"}
S6:
  language: en
  section: "4.2"
  claim: Annotated and mined examples can be told apart
  figures: >-
    A classifier tells the two kinds apart 74.95% of the time. It recognises 98.67% of the annotated
    examples and 51.24% of the mined ones, and takes about 66% of the whole pool for annotated.
  parts:
    accuracy > 50:
      {rule: greater, paper: 24.95, compares: "Accuracy in telling the two kinds apart, minus chance"}
S7:
  language: en
  section: "4.2"
  claim: Filtering the mined examples does not help
  figures: >-
    Accuracy is 35.24% with filtered mined examples, 37.97% with random ones, and 40.3% with none.
  parts:
    filtered ≤ random:
      {rule: not_greater, paper: -2.73, compares: "Accuracy with filtered mined examples, minus that with random ones"}
    filtered ≤ manual only:
      {rule: not_greater, paper: -5.06, compares: "The same, minus that with no mined example"}
S8:
  language: en
  section: "5"
  claim: Greedy feature selection does not help
  figures: >-
    Accuracy is 25.62% with the selected features, and 25.37% with all of them.
  parts:
    selected ≤ all features:
      {rule: not_greater, paper: 0.25, compares: "Accuracy with the selected features, minus that with all"}
S9:
  language: en
  section: "5"
  claim: Feature selection overfits, and picks few and unstable features
  figures: >-
    Accuracy is 31.88% on the examples that chose the features, and 25.62% on the test. A run chooses 3.6
    features on average.
  parts:
    development > test:
      {rule: greater, paper: 6.26, compares: "Accuracy on the examples that chose the features, minus that on the test"}
    features selected:
      {at_most: 8, paper: 3.6, unit: "features", compares: "The mean number of features chosen"}
    Jaccard index between runs:
      {below: 0.5, unit: "", compares: "The overlap between two runs' features (Jaccard index)"}
S10:
  language: en
  section: "5"
  claim: Feature selection picks lexical features, and avoids the ones that shift
  figures: >-
    All five runs choose a lexical feature. Only one of their 18 choices is length, part of speech or
    position.
  parts:
    runs with a lexical feature:
      {at_least: 80, paper: 100, unit: "percent", compares: "The runs that choose a lexical feature"}
    picks that are length, part of speech or inter/intra:
      {at_most: 15, paper: 5.56, unit: "percent", compares: "The choices that are length, part of speech or position"}
    "such picks: control − manual development set":
      {above: 0, compares: "That share when mined examples choose, minus when annotated ones do"}
B1:
  language: fr
  section: "6.1"
  claim: A model trained on mined examples falls on annotated ones
  figures: >-
    A model trained on mined examples has an accuracy of 47.8% on those, and of 23.0% on annotated ones.
    Trained on annotated examples, it has 37.3%.
  parts:
    "ArtOnly: on artificial > on natural":
      {rule: greater, paper: 24.8, compares: "Accuracy on mined examples, minus that on annotated ones, after training on mined ones"}
    NatOnly > ArtOnly:
      {rule: greater, paper: 14.3, compares: "Accuracy from annotated examples, minus that from mined ones"}
B2:
  language: fr
  section: "3.1"
  claim: Mined continuations and explanations join two sentences more often than annotated ones
  figures: >-
    Of the continuations, 96.5% of the mined ones join two sentences, against 70% of the annotated ones. For
    explanation it is 53.0% against 21.4%, for result 39.8% against 45.7%, and for contrast 57.1% in both.
  parts:
    "continuation: artificial − natural":
      {above: 15, paper: 26.5, compares: "Continuation: the mined share that joins two sentences, minus the annotated share"}
    "explanation: artificial − natural":
      {above: 15, paper: 31.6, compares: "Explanation: the mined share that joins two sentences, minus the annotated share"}
    "contrast: artificial − natural":
      {at_least: -15, at_most: 15, paper: 0, compares: "Contrast: the mined share that joins two sentences, minus the annotated share"}
    "result: artificial − natural":
      {at_least: -15, at_most: 15, paper: -5.9, compares: "Result: the mined share that joins two sentences, minus the annotated share"}
B3:
  language: fr
  section: "6.2"
  claim: Pooling both kinds does no better than mined examples alone
  figures: >-
    Accuracy is 22.6% with both kinds pooled, and 23.0% with mined examples alone.
  parts:
    Union ≤ ArtOnly:
      {rule: not_greater, paper: -0.4, compares: "Accuracy from both kinds pooled, minus that from mined examples alone"}
B4:
  language: fr
  section: "6.2"
  claim: Without selection, no combination wins significantly
  figures: >-
    ArtInit has an accuracy of 40.1%, AddPred and LinInt 39.3%, NatW 38.9% and ArtSub 34.5%. None is
    significantly above the 37.3% of annotated examples alone.
  parts:
    systems > NatOnly after Holm's correction:
      {at_most: 0, paper: 0, unit: "systems", compares: "The combinations that beat annotated examples alone, after Holm's correction"}
B5:
  language: fr
  section: "6.2"
  claim: The best mixes favour annotated examples, about 2.5 to 1
  figures: >-
    On average, NatW chooses a weight of 1,020 (± 272) for an annotated example, and LinInt a weight of 0.3
    (± 0.18) for the mined model.
  parts:
    median of c · natural / artificial:
      {at_least: 1, at_most: 6, paper: 2.5, unit: "to 1", compares: "The weight that NatW gives the annotated side over the mined one (median)"}
    median of (1 − α) / α:
      {at_least: 1, at_most: 6, paper: 2.5, unit: "to 1", compares: "The same for LinInt"}
B6:
  language: fr
  section: "6.3"
  claim: Keeping only the confident mined examples helps
  figures: >-
    Selection raises ArtOnly's accuracy from 23.0% to 25.0%, Union's from 22.6% to 40.1%, and NatW's from
    38.9% to 41.3%. The mean threshold of confidence is 0.7.
  parts:
    ArtOnly+selec > ArtOnly:
      {rule: greater, paper: 2.0, compares: "Accuracy with selection minus that without, for mined examples alone"}
    Union+selec > Union:
      {rule: greater, paper: 17.5, compares: "The same, for both kinds pooled"}
    NatW+selec > NatW:
      {rule: greater, paper: 2.4, compares: "The same, with the annotated ones weighted"}
B7:
  language: fr
  section: "6.3"
  claim: The best combination beats annotated examples alone
  figures: >-
    AddPred+selec has an accuracy of 41.7%, against 37.3% from annotated examples alone.
  parts:
    AddPred+selec > NatOnly:
      {rule: greater, paper: 4.4, compares: "Accuracy of AddPred+selec, minus that from annotated examples alone"}
B8:
  language: fr
  section: "6.4"
  claim: More weight on mined examples helps contrast and continuation, and hurts result and explanation
  figures: >-
    The best F1 is 28.8% for contrast, from selected mined examples alone, and 44.7% for continuation, from
    NatW. Annotated examples alone give 15.0% and 28.1%.
  parts:
    "contrast F1: α 0.8 > α 0.1":
      {rule: greater, compares: "F1 of contrast with a weight of 0.8 on mined examples, minus that with 0.1"}
    "continuation F1: α 0.8 > α 0.1":
      {rule: greater, compares: "The same for continuation"}
    "result F1: α 0.1 > α 0.8":
      {rule: greater, compares: "F1 of result with a weight of 0.1 on mined examples, minus that with 0.8"}
    "explanation F1: α 0.1 > α 0.8":
      {rule: greater, compares: "The same for explanation"}

# Our own predictions. They have no paper, and are judged on DiscoGeM with the calibrated interval.
C1:
  language: en
  claim: A few hundred annotated examples beat the whole mined pool
  parts:
    "MaxEnt: 240 annotated > all mined":
      {rule: greater, compares: "MaxEnt's macro recall from 240 annotated examples, minus that from all the mined ones"}
    "BoosTexter: 240 annotated > all mined":
      {rule: greater, compares: "The same for BoosTexter"}
C2:
  language: en
  claim: Braud and Denis's best combination gains nothing
  parts:
    AddPred+selec ≤ NatOnly:
      {rule: not_greater, compares: "Macro recall of AddPred+selec, minus that from annotated examples alone"}
C3:
  language: en
  claim: Mined examples teach something, and their genre matters little
  parts:
    ArtOnly > chance:
      {rule: greater, compares: "Macro recall from mined examples alone, minus chance"}
    mined from Europarl ≤ mined from Wikipedia:
      {rule: not_greater, compares: "On debates: macro recall from examples mined in debates, minus that from Wikipedia's"}
C4:
  language: en
  claim: With no annotation, mined examples add to an encoder
  parts:
    "at 0: with mined > cloze control":
      {rule: greater, compares: "With no annotation: the method's macro recall, minus the cloze control's"}
C5:
  language: en
  claim: With very few annotated examples, mined ones add a lot
  parts:
    "at 20: with mined > annotated only":
      {rule: greater, compares: "With 20 annotated examples: the method's macro recall, minus that from those alone"}
    "at 20: with mined − annotated only":
      {at_least: 5, compares: "The size of that gain"}
    "at 20: with mined > cloze control":
      {rule: greater, compares: "With 20: the method's macro recall, minus the cloze control's"}
C6:
  language: en
  claim: With a few hundred annotated examples, mined ones add nothing
  parts:
    "at 480: with mined ≤ annotated only":
      {rule: not_greater, compares: "With 480 annotated examples: the method's macro recall, minus that from those alone"}

# Our second predictions, on eight relations and other corpora.
D1:
  language: en
  claim: Over the seven relations, mined examples add to an encoder's connective guesses
  parts:
    with mined > cloze control:
      {rule: greater, compares: "On DiscoGeM, with no annotation: the method's macro-F1, minus the cloze control's"}
D2:
  language: en
  claim: Mined examples add most where the connective is several words
  parts:
    gain on example > mean gain on the others:
      {rule: greater, compares: "The gain in the F1 of example, minus the mean gain on the other six relations"}
D3:
  language: de
  claim: English annotations teach German better than German connectives do
  parts:
    ready model > cloze control:
      {rule: greater, compares: "On the Potsdam corpus: the ready German model's macro-F1, minus the cloze control's"}
D4:
  language: en
  claim: Annotations still win in genres unlike their own
  parts:
    ready model > best with no annotation:
      {rule: greater, compares: "On GENTLE: the ready English model's macro-F1, minus that of the best system with no annotation"}
D5:
  language: en
  claim: With no implicit label, we beat the best published transfer
  parts:
    macro-F1 > 37.56:
      {above: 37.56, unit: "percent", compares: "Macro-F1 on the benchmark's test set, as the mean of five seeds"}
D6:
  language: en
  claim: Where the mined examples are good teachers, a plain combination finds it
  parts:
    chosen combination > NatOnly:
      {rule: greater, compares: "Macro recall of whichever of Union, NatW and LinInt inner folds choose, minus that from annotated examples alone"}
