# English. The guide's page on languages explains each key.

name: English
relations: [contrast, result, continuation, explanation, summary]
labels: text-order
parser:
  package: en_core_web_sm
  version: 3.8.0
  sha256: 27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121

# Corrections to the sentence splitter. Within (?x: ), a pattern ignores white space.
abbreviations: >-
  (?x: Ms | Mt | Ft | Sts | subg
  | (?i: eqn?s? | figs? | tabs? | vols? | refs? | nos | pp | ch | chap | sect? | para | pt | art | stat | cir | supp )
    (?=\.\ \(?[A-Z]?\d) )
final_abbreviations: >-
  (?x: (?i: dept | govt | univ | assn | assoc | natl | intl | inst | approx | est | eds? ) | Pub | Sq )
not_abbreviations: >-
  (?x: me | [Mm]ay | [Nn]o | art | ill | ore | miss | man | mass | wash | OK | pH | (?<=[a-z]')[st] )
sentence_openers: >-
  (?x: in | on | at | by | with | from | that | what | why | how | now | today | one )
attributions: >-
  (?x: (?! (?:He|She|It|We|They|The|This|That|But|And|Then)\  ) (?:[A-Z][\w.'-]*\ ){1,3} (?:\w+ly\ )?
  (?: said | says | (?:ask|answer|shout|yell|scream|call|whisper|murmur|mutter|exclaim|demand|wonder|add|snapp?)(?:s|ed)
    | (?:cri|repli)e[sd] | (?:[ie]nquire|continue|write)[sd] | wrote )\b )
after_suspended_hyphen: >-
  (?x: (?:and | or | to | nor) \s+ \w+-\s*\w | and \s+ (?:post|sub|super|inter|over|under|micro|macro) )

# Connectives that are too ambiguous to mine, and that still make an example explicit.
joiners:
  subordinating: [since, as, while, whilst, when, whenever, if, unless, until, after, before, once, although,
                  though, whereas, despite, given that, so that, due to, owing to, in order to]
  other: [and, or, nor, so, then, also, still, instead, rather, besides, otherwise, thereby, meanwhile,
          indeed, finally, similarly, likewise, in fact, after all, for example, for instance, in addition]
# Further words that an encoder may put between the spans. They were chosen on GUM and GDTB.
cloze: {contrast: [instead], result: [then], continuation: [and, meanwhile], explanation: [since, as, indeed, specifically]}

stemmer: porter
word_classes: wordnet
pronouns:
  - i me my mine myself we us our ours ourselves
  - you your yours yourself yourselves
  - he him his himself she her hers herself it its itself they them their theirs themselves
verbs:
  negations: [not, n't, never, non]
  modal_tag: MD
  modals:
    {will: future, shall: future, "'ll": future, wo: future,
     can: ability, could: ability, ca: ability,
     may: possibility, might: possibility, would: possibility, "'d": possibility,
     must: obligation, should: obligation, ought: obligation}
  light: [do, have, be]
  perfect: [have, "'ve"]
  progressive_tag: VBG

study:
  corpus: gum
  label_blind: false
  # Sporleder's mined set is only roughly even.
  balanced_pool: false
  # Her sample. She gives the total and the summaries, and says that the rest are roughly even.
  draw: {contrast: 252, result: 252, explanation: 252, continuation: 251, summary: 44}
  folds: 2
  profiles:
    sample: {text: [sample-news, sample-debate], mined: 500, encoder: google/bert_uncased_L-2_H-128_A-2}
    quick: {text: [oanc-slate, oanc-technical], mined: 8000, encoder: FacebookAI/roberta-base}
    full:
      text: [oanc-slate, oanc-technical, wikipedia-en, europarl]
      mined: 72000
      encoder: FacebookAI/roberta-base
      larger: FacebookAI/roberta-large
  # One passage for each pattern, written for the book.
  illustrations:
    - The road has been shut since Monday. As a result, the pupils take the train.
    - The museum has enlarged its rooms. The new wing, moreover, has a drawing school.
    - The company rehearsed all winter. The hall stayed empty, however.
    - The ferry stayed in port because a gale had been forecast.
    - Because the river had flooded, the mayor closed the bridge.
    - The oven broke down at noon, we therefore served a cold meal.
    - The coach was running late; we missed the first act, as a result.

grammar:
  # Each is a regular expression over lower-case text.
  subjects: >-
    (?:i|you|he|she|it|we|they|there|this)\b
  determiners: >-
    (?:the|an?|these|those|his|her|its|our|their|my|your|no|some|many|most|each|all|few|both|nobody|none)\b
  clause_openers: >-
    (?:that|which|who|whom|whose|where|when|if|while|and|or|but|as|since|whether|why|how|what)\b
  relatives: >-
    (?:which|who|whom|whose|where|when|if|whether|why|because)\b
  frames: >-
    \b(?:said|says?|told|wrote|writes|(?:claim|suggest|admit|explain|report|insist|contend|assert|recall|comment|warn|reveal)(?:s|t?ed)|(?:argue|state|note|believe|conclude|speculate|decide)[sd]|felt|thought|found\ that)\b|\w\ that\ (?:the|an?|he|she|it|we|they|there|this|his|her|their|its)\b
  new_clause: >-
    ,\ (?:(?:and|but|or|so|yet|then|while)\b|(?:i|you|he|she|it|we|they|there|this)\b)|\b(?:and|or|but)\ (?:\w+ly\ |also\ )?(?:because|that)\b
  markers: >-
    (?:and|or|nor|but|so|yet|also|then|still|too|instead|rather|indeed|of|of\ course|for\ example|for\ instance|in\ fact|which|who|whom|not|yes|no,|again|finally|even\ so|unfortunately|at\ the\ same\ time)\b
  dangling: >-
    and|or|but|nor|not|that|which|who|if|is|was|are|were|be|been|being|of|the|just|also|perhaps|maybe|even|both|either|neither|part|least|all|rather|often|sometimes|much|more|less|first|second|third|doubt|example|instance|course|however|so|it's|that's|isn't|wasn't|particular|measure
  focus_adverbs: >-
    \w+ly
  finite: >-
    \b(?:is|are|was|were|has|had|does|did|would|could|should|shall|must|cannot)\b
  infinitive: >-
    (?:not\ )?\w+ing\b
  correlatives: >-
    (?:not|n't)\ (?:only|just|merely|simply|so\ much)|on\ (?:the\ )?one\ hand|^just\ as|admittedly|to\ be\ sure

# A reconstruction: Sporleder does not list her connectives. Those that en-dimlex knows are checked
# against its sense counts.
connectives:
  contrast:
    but: {category: coordinator}
    yet: {category: coordinator, not_before: "(?:another|more)\\b"}
    however: {category: adverb, mobile: true, comma: true}
    nevertheless: {category: adverb, mobile: true}
    nonetheless: {category: adverb, mobile: true}
    still: {category: adverb, comma: true, patterns: [initial]}
    even so: {category: adverb, comma: true}
    by contrast: {category: adverb, mobile: true, comma: true}
    in contrast: {category: adverb, mobile: true, comma: true}
    by comparison: {category: adverb, mobile: true, comma: true}
    conversely: {category: adverb, mobile: true, comma: true}
    on the other hand: {category: adverb, mobile: true, comma: true}
    on the contrary: {category: adverb, mobile: true, comma: true}
    although: {category: subordinator, bare: true}
    though: {category: subordinator}
    even though: {category: subordinator, bare: true}
    whereas: {category: subordinator, bare: true}
  explanation:
    because: {category: subordinator, bare: true}
    this is because: {category: adverb, spellings: [that is because, that's because, this was because]}
    for: {category: coordinator, patterns: [joining], only_before: "(?:i|he|she|we|they|there|it (?:is|was|has|had|will|would))\\b"}
    the reason is that: {category: adverb, spellings: [the reason for this is that]}
    for the simple reason that: {category: subordinator, postposed: true, bare: true}
    due to the fact that: {category: subordinator, spellings: [owing to the fact that]}
    on the grounds that: {category: subordinator, postposed: true, bare: true}
  result:
    so: {category: coordinator, subject_first: true, not_before: "(?:many|few|there!)\\b|.*\\b(?:can|could)\\b"}
    therefore: {category: adverb, mobile: true}
    thus: {category: adverb, mobile: true, comma: true}
    hence: {category: adverb, comma: true}
    consequently: {category: adverb, mobile: true}
    accordingly: {category: adverb, comma: true}
    as a result: {category: adverb, mobile: true, comma: true}
    as a consequence: {category: adverb, comma: true, spellings: [in consequence]}
    for this reason: {category: adverb, spellings: [for that reason, for these reasons], not_before: "(?:alone|and|as well)\\b"}
    that is why: {category: adverb, spellings: [this is why, that's why, which is why]}
    with the result that: {category: subordinator, postposed: true}
    it follows that: {category: adverb}
  continuation:
    moreover: {category: adverb, mobile: true}
    furthermore: {category: adverb, mobile: true}
    in addition: {category: adverb, mobile: true, comma: true}
    additionally: {category: adverb, comma: true}
    also: {category: adverb, comma: true, patterns: [initial]}
    further: {category: adverb, comma: true, patterns: [initial]}
    similarly: {category: adverb, comma: true}
    likewise: {category: adverb, comma: true}
    separately: {category: adverb, comma: true, patterns: [initial]}
    what is more: {category: adverb, comma: true, spellings: [what's more]}
  summary:
    in other words: {category: adverb}
    in short: {category: adverb, mobile: true, comma: true}
    in sum: {category: adverb, comma: true}
    in summary: {category: adverb, comma: true}
    to sum up: {category: adverb, comma: true, spellings: [to summarize, to summarise, summing up]}
    in a nutshell: {category: adverb, comma: true, spellings: [in a word]}
    put simply: {category: adverb, comma: true, spellings: [simply put, to put it simply]}
    put another way: {category: adverb, comma: true, spellings: [to put it another way, put differently, to put it differently]}
    that is to say: {category: adverb, comma: true}
    that is: {category: adverb, comma: true}

excluded:
  and: Continuation in the PDTB, but it fits almost any relation, and the study counts it as ambiguous.
  since: About as often temporal as causal.
  as: Mostly temporal, or a preposition.
  while: Often temporal.
  given that: en-dimlex also lists it as conditional.
  after all: en-dimlex also lists it as a conjunction.
  besides: Below 90% for one relation in en-dimlex.
  so that: Result in the PDTB, but in running text it mostly gives a purpose.
  in brief: In scientific text it mostly opens the details of a method.
  thereby: It takes a participle, not a clause.

# The connectives of running text, which `predict` finds. The weights are counts of their senses in the
# training and development documents of GDTB, between sentences or within one, without the rarest.
signals:
  fillers: [um, uh, er, oh, ah, mm, well, yeah, "yes", okay, ok, alright, you know, i mean]
  connectives:
    # Coordinators
    - {forms: [and], relations: {continuation: 155, detail: 83, result: 41, contrast: 13}, patterns: [initial],
       yields: true, not_before: &et_cetera 'so (?:on|forth)\b|the like\b'}
    - {forms: [and], relations: {continuation: 1431, result: 200, detail: 144, contrast: 46}, patterns: [joining],
       yields: true, not_before: *et_cetera}
    - {forms: [and then], relations: {continuation: 27, sequence: 18, result: 4}, patterns: [initial]}
    - {forms: [but], relations: [contrast], not_before: 'for the\b|of course$'}
    - {forms: [but also], relations: [continuation]}
    - {forms: [yet], relations: [contrast], not_before: '(?:another|more|again|to)\b'}
    - {forms: [or], relations: {other: 121, contrast: 10, detail: 6}, yields: true}
    - {forms: [nor], relations: [continuation]}
    # A speaker's "So" often only opens a topic. These weights are no counts: the model itself favours `other`,
    # and 8 to 1 got the most pairs right in the training documents.
    - {forms: [so], relations: {result: 8, other: 1}, patterns: [initial], yields: true,
       not_before: &degree '(?x: $ | what$
       | (?: many | much | few | little | far | long | often | soon | very | too | it\ goes | be\ it | to\ speak )\b
       | (?: am | is | are | was | were | do | does | did | has | have | can | will ) \ \w+ $
       | (?! (?:that|this|it|there|he|she|we|they|you|what|here)\b ) [a-z]+ \ (?:is|are|was|were) \ .* \ that\b )'}
    - {forms: [so], relations: {result: 143, other: 28}, patterns: [joining], yields: true, not_before: *degree}
    - {forms: [for], relations: [explanation],
       only_before: '(?:i|he|she|we|they|there (?:is|are|was|were)|it (?:is|was|has|had|will|would))\b'}

    # Adverbs that open their clause
    - {forms: [however], relations: [contrast],
       not_before: &concessive '(?:much|many|hard|long|small|large|big|great|good|bad|well|far|often|little|few)\b'}
    - {forms: [nevertheless, nonetheless, even so, by contrast, in contrast, conversely, on the other hand,
               on the contrary, then again, instead, by comparison, in comparison],
       relations: [contrast], not_before: &complement '(?:of|to|with)\b'}
    - {forms: [still, rather, though, that said, having said that, regardless, even then, all the same],
       relations: [contrast], comma: true}
    - {forms: [therefore, thus, hence, consequently, accordingly, as a result, as a consequence, in consequence,
               for this reason, for that reason, for these reasons, because of this, because of that,
               that is why, this is why, that's why, which is why, it follows that, thereby, to that end],
       relations: [result], not_before: '(?:of|far)\b'}
    - {forms: [this is because, that is because, that's because, this was because, it's because, the reason is that],
       relations: [explanation]}
    - {forms: [after all], relations: [explanation], comma: true}
    - {forms: [also, moreover, furthermore, in addition, additionally, similarly, likewise],
       relations: [continuation], not_before: '(?:to|known|called)\b'}
    - {forms: [further, besides, plus, separately, what is more, what's more], relations: [continuation], comma: true}
    - {forms: [meanwhile, in the meantime], relations: [continuation, contrast, other]}
    - {forms: [at the same time], relations: [continuation, contrast, other], comma: true}
    - {forms: [for example, for instance, as an example, e.g.], relations: [example], not_before: 'of\b'}
    - {forms: [in fact], relations: {detail: 11, contrast: 3, continuation: 1}}
    - {forms: [indeed, in other words, in particular, more specifically, more precisely, namely, i.e.],
       relations: [detail], not_before: $}
    - {forms: [specifically, that is, that is to say, in short, in brief, in essence, in sum, in summary, to sum up,
               to summarize, to summarise, summing up, in a nutshell, in a word, put simply, simply put,
               to put it simply, put another way, to put it another way, put differently, to put it differently],
       relations: [detail], comma: true}
    # After "If A", it belongs to that connective.
    - {forms: [then], relations: &then {sequence: 165, continuation: 17, result: 13}, patterns: [joining],
       not_after: '^(?:if|when|once)\b.*'}
    - {forms: [then], relations: *then, patterns: [initial], not_before: 'and (?:now|there)\b'}
    - {forms: [afterwards, afterward, subsequently, thereafter, later on], relations: [sequence]}
    - {forms: [later], relations: [sequence], only_before: '(?:,|(?:i|you|he|she|it|we|they|the|an?|that|in)\b)'}
    - {forms: [next, after that, after this], relations: [sequence], comma: true}
    - {forms: [next], relations: [sequence], only_before: '(?:came|comes|i|you|he|she|we|they)\b'}
    - {forms: [finally], relations: [sequence, continuation]}
    - {forms: [alternatively, otherwise], relations: [other]}
    - {forms: [previously, earlier, before that, simultaneously], relations: [other], comma: true}

    # Adverbs inside their clause
    - {forms: [however], relations: [contrast], patterns: [medial], comma: true}
    - {forms: [however], relations: [contrast], patterns: [medial], not_after: '[,(]|\bfor', not_before: *concessive}
    - {forms: [nevertheless, nonetheless, instead], relations: [contrast], patterns: [medial], not_before: *complement}
    - {forms: [on the other hand, by contrast, in contrast, on the contrary], relations: [contrast],
       patterns: [medial], comma: true}
    - {forms: [though], relations: [contrast], patterns: [medial], only_before: '$|,'}
    - {forms: [therefore, consequently], relations: [result], patterns: [medial], not_after: '\b(?:and|but|or)'}
    - {forms: [thus], relations: [result], patterns: [medial], not_after: '\b(?:and|but|or)|,', not_before: '$|far\b|\w+ing\b'}
    - {forms: [as a result], relations: [result], patterns: [medial], comma: true}
    - {forms: [also, moreover, furthermore], relations: [continuation], patterns: [medial],
       not_after: '\b(?:and|but|or)|[,(]', not_before: '(?:known|called)\b'}
    - {forms: [moreover, furthermore, in addition], relations: [continuation], patterns: [medial], comma: true}
    - {forms: [for example, for instance], relations: [example], patterns: [medial], not_after: '\(|\b(?:as|like),?'}
    - {forms: [in short, in other words], relations: [detail], patterns: [medial], comma: true}
    - {forms: [then], relations: {result: 4, other: 3}, patterns: [medial], comma: true}
    - {forms: [since], relations: [sequence], patterns: [medial], only_after: '\b(?:has|have|had)'}
    - {forms: [then], relations: *then, patterns: [medial], not_before: $,
       not_after: &no_subject '(?x: \b (?: and | but | or | the | a | his | her | its | their | in | by | since
       | until | till | from | back | just | even | only ) | ''s | [,–(] | ^if\b.* )'}
    - {forms: [later, subsequently], relations: [sequence], patterns: [medial], not_before: '$|than\b', not_after: *no_subject}

    # Subordinators. One that opens the right sentence joins it to the left one only if that is all its clause.
    - {forms: [because], relations: [explanation], patterns: [initial], only_before: '[^,]*$|,|(?:if|when)\b'}
    - {forms: [cause, cuz], relations: [explanation], only_before: '(?:i|you|he|she|it|we|they|there|that|the)\b'}
    - {forms: [although, even though, whereas], relations: [contrast], patterns: [initial], only_before: '[^,:]*$'}
    - {forms: [because, because of, given that, due to, owing to], relations: [explanation], patterns: &clause [joining, preposed]}
    - {forms: [although, though, even though, even if, even when, whereas, despite, in spite of, instead of,
               rather than, regardless of, no matter],
       relations: [contrast], patterns: *clause}
    - {forms: [since], relations: {explanation: 32, other: 7}, patterns: *clause}
    - {forms: [as], relations: {other: 164, explanation: 87}, patterns: *clause}
    - {forms: [while, whilst], relations: {contrast: 53, other: 41, continuation: 10}, patterns: *clause}
    - {forms: [so that], relations: {other: 25, result: 3}, patterns: *clause}
    - {forms: [as well as], relations: [continuation], patterns: *clause}
    - {forms: [if, unless, when, whenever, as if, as though, as long as, now that, in case, provided that,
               in order to, so as to, without],
       relations: [other], patterns: *clause}
    # A sequence has the earlier event first.
    - {forms: [before, until, till, after which], relations: [sequence], patterns: [joining]}
    - {forms: [after, once, as soon as], relations: [sequence], patterns: [preposed]}
    - {forms: [before, until, till], relations: [other], patterns: [preposed]}
    - {forms: [after, once, as soon as], relations: [other], patterns: [joining]}
