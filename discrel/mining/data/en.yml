# A reconstruction: Sporleder does not list her connectives. Those that en-dimlex knows are checked
# against its sense counts. The guide's page on mining explains each key.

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
  correlatives: >-
    (?:not|n't)\ (?:only|just|merely|simply|so\ much)|on\ (?:the\ )?one\ hand|^just\ as|admittedly|to\ be\ sure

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
