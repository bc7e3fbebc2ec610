# French. The guide's page on languages explains each key.

name: French
relations: [contrast, result, continuation, explanation]
labels: given
parser:
  package: fr_core_news_md
  version: 3.8.0
  sha256: 39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab

# Corrections to the sentence splitter. Within (?x: ), a pattern ignores white space.
abbreviations: >-
  (?x: M | MM | Mme | Mmes | Mlle | Me | Mgr | Pr | Dr | St | Ste | [Cc]f | av | apr | env | p | pp
  | [A-ZÉ] (?=\.\ L[ea']\ ?[A-ZÉ])
  | (?i: art | vol | no | fig | chap | tab | éq | réf | tél ) (?=\.\ (?:\d|[IVX]+\b|[A-Z][.\d])) )
final_abbreviations: >-
  (?x: [A-ZÉ] | al | [Dd]épt | éd )
not_abbreviations: >-
  (?x: vol | art )
sentence_openers: >-
  (?x: dans | en | à | au | aux | pour | par | sur | avec | sans | selon | après | depuis | aujourd'hui )
after_suspended_hyphen: >-
  (?x: (?:et | ou) \s+ (?:\w+-\s*\w | post | inter | extra | micro | macro) )

# Connectives that are too ambiguous to mine, and that still make an example explicit.
joiners:
  subordinating: [comme, si, "s'il", "s'ils", quand, lorsque, "lorsqu'", alors que, "alors qu'", tandis que,
                  "tandis qu'", depuis que, "depuis qu'", après que, "après qu'", avant que, "avant qu'",
                  dès que, "dès qu'", pendant que, "pendant qu'", pour que, "pour qu'", afin que, "afin qu'",
                  afin de, "afin d'", grâce à, en raison de, à cause de]
  other: [et, ou, mais, or, ni, car, donc, puis, alors, ainsi, aussi, ensuite, enfin, sinon, "d'ailleurs",
          en fait, au contraire, par exemple, de même, "d'où", en revanche, par contre, toutefois]
# Further words that an encoder may put between the spans. They follow the English ones, and were not tuned.
cloze: {contrast: [or], result: [alors], continuation: [puis, aussi], explanation: [comme, notamment]}

stemmer: french
pronouns:
  - je j' me m' moi nous mon ma mes notre nos
  - tu te t' toi vous ton ta tes votre vos
  - il elle ils elles on lui eux se s' soi son sa ses leur leurs
verbs:
  negations: [ne, pas, jamais, guère, non, nullement]
  negations_after: {ne: [plus, rien, point, personne]}
  modals: {pouvoir: ability, devoir: obligation, falloir: obligation}
  light: [avoir, être]

study:
  corpus: annodis
  # Braud and Denis's filter leaves clues to the label among the words.
  label_blind: true
  # They rebalance their mined set.
  balanced_pool: true
  # ANNODIS is too small for Sporleder's sample, so this is their draw, and their folds.
  draw: {contrast: 70, result: 70, continuation: 70, explanation: 70}
  folds: 5
  profiles:
    sample: {text: [sample-news, sample-debate], mined: 400, encoder: google/bert_uncased_L-2_H-128_A-2}
    quick: {text: [wikinews-fr, assemblee], mined: 8000, encoder: FacebookAI/xlm-roberta-base}
    full:
      text: [wikinews-fr, assemblee, europarl]
      mined: 50000
      encoder: FacebookAI/xlm-roberta-base
      larger: FacebookAI/xlm-roberta-large
  # One passage for each pattern, written for the book.
  illustrations:
    - La route est fermée depuis lundi. Par conséquent, les élèves prennent le train.
    - Le musée a agrandi ses salles. Il accueille en outre une école de dessin.
    - La troupe a répété tout l'hiver. La salle est restée vide, pourtant.
    - Le bateau est resté au port, car une tempête était annoncée.
    - Puisque la rivière a débordé, le maire a fermé le pont.
    - Le four est tombé en panne, nous avons donc servi un repas froid.
    - Le train a pris du retard, nous avons manqué le spectacle, du coup.

elisions: {que: "qu'", de: "d'", si: "s'"}

grammar:
  # Each is a regular expression over lower-case text.
  subjects: >-
    (?:je|tu|il|elle|on|nous|vous|ils|elles|ce|cela|ça|ceci)\b|j'|c'
  determiners: >-
    (?:le|la|les|un|une|des|ces|cet|cette|ce|son|sa|ses|leurs?|notre|nos|votre|vos|mon|ma|mes|chaque|chacun|aucune?|personne|rien|tout|tous|certaine?s|beaucoup|plusieurs)\b|l'
  clause_openers: >-
    (?:que|qui|dont|où|si|quand|lorsque|lequel|laquelle|lesquel(?:le)?s|auxquel(?:le)?s|auquel|et|ou|mais|car|comme|pourquoi|combien)\b|qu'|s'ils?\b|lorsqu'
  relatives: >-
    (?:que|qui|dont|où|lequel|laquelle|lesquel(?:le)?s|si|quand|lorsque)\b|qu'|s'ils?\b|lorsqu'
  frames: >-
    \b(?:dit|déclare|explique|affirme|ajoute|précise)-(?:t-)?(?:il|elle|on)\b
  new_clause: >-
    ,\ (?:(?:et|mais|or|car|alors|donc|puis)\b|(?:je|il|elle|on|nous|vous|ils|elles|cela)\b|j'|c')|(?:,|\b(?:et|ou|mais))\ (?:parce\ )?qu[e']
  markers: >-
    (?:et|ou|or|mais|ni|donc|alors|aussi|puis|ensuite|enfin|également|surtout|toutefois|d'ailleurs|au\ contraire|ainsi|que|qui|dont|où|sinon|voire|non|oui|pas|plutôt|notamment|par\ exemple|en\ fait|bien\ sûr|de\ même|là\ encore|là\ aussi)\b|qu'
  dangling: >-
    et|ou|mais|ni|non|que|qui|dont|où|si|est|était|sont|soit|ce|ne|de|à|c'|qu'|aussi|surtout|peut-être|sans\ doute|juste|même|plutôt|bien|d'abord|ensuite|enfin|partie|tout|donc|alors|ainsi|ailleurs|exemple|particulier|fois|part|certes|là|pas|est-ce
  focus_adverbs: >-
    notamment|simplement|seulement|uniquement|précisément|justement|principalement|essentiellement|également|probablement|certainement|sûrement|évidemment|particulièrement|partiellement|premièrement|largement
  # An auxiliary, or the verb inside a negation. The parser often takes the simple past for a participle.
  finite: >-
    \b(?:est|sont|était|étaient|fut|furent|sera|seront|serait|seraient|suis|sommes|êtes|ont|avons|avez|avait|avaient|aura|auront|aurait|peut|peuvent|doit|doivent|faut)(?![\w-])|\b(?:ne\ |n')\w+(?<!ant)(?<![eio]r)(?<!re)\ (?:pas|rien|jamais|guère)\b
  infinitive: >-
    (?:(?:ne|pas|plus|se|nous|vous|le|la|les|lui|leur|y|en)\ |[nslm]')*\w*(?:er|ir|re)\b
  correlatives: >-
    (?:non|pas)\ (?:seulement|uniquement|simplement|tant)|non\ pas|non\ point|certes|d'une\ part|d'un\ côté

# LexConn's 131 connectives that are unambiguous for the four relations (Roze, Danlos and Muller).
#
connectives:
  contrast:
    bien que: {category: subordinator}
    cependant: {category: adverb, mobile: true, not_before: "qu[e']"}
    cependant que: {category: subordinator}
    comparativement: {category: adverb, comma: true}
    cela dit: {category: adverb, comma: true}
    ceci dit: {category: adverb, comma: true}
    ceci étant dit: {category: adverb, comma: true}
    d'un autre côté: {category: adverb, mobile: true, comma: true}
    en comparaison: {category: adverb, comma: true}
    par comparaison: {category: adverb, comma: true}
    en dépit du fait que: {category: subordinator}
    en dépit que: {category: subordinator}
    en revanche: {category: adverb, mobile: true}
    encore que: {category: subordinator, postposed: true}
    excepté que: {category: subordinator, postposed: true}
    hormis le fait que: {category: subordinator, postposed: true}
    hormis que: {category: subordinator, postposed: true}
    mais: {category: coordinator, not_before: "(?:encore|bien|bon|voilà)\\b"}
    malgré le fait que: {category: subordinator}
    malgré que: {category: subordinator}
    malgré tout: {category: adverb, mobile: true, comma: true}
    malheureusement: {category: adverb, comma: true}
    mis à part le fait que: {category: subordinator}
    mis à part que: {category: subordinator}
    même si: {category: subordinator}
    nonobstant: {category: adverb, comma: true}
    nonobstant que: {category: subordinator}
    néanmoins: {category: adverb, mobile: true}
    par contre: {category: adverb, mobile: true}
    pour autant: {category: adverb, mobile: true, comma: true}
    pourtant: {category: adverb, mobile: true}
    quand même: {category: adverb, comma: true}
    quand bien même: {category: subordinator}
    quand bien même que: {category: subordinator}
    quoique: {category: subordinator, postposed: true}
    remarque: {category: adverb, comma: true}
    réflexion faite: {category: adverb, mobile: true, comma: true}
    sauf que: {category: subordinator, postposed: true}
    si ce n'est que: {category: subordinator, postposed: true}
    sinon que: {category: subordinator, postposed: true}
    tout de même: {category: adverb, comma: true}
    à ça près que: {category: subordinator}
    à ceci près que: {category: subordinator}
    à cela près que: {category: subordinator}
    à l'inverse: {category: adverb, mobile: true, comma: true}
    à la place: {category: adverb, comma: true}
    à la réflexion: {category: adverb, comma: true}
    à part que: {category: subordinator}
    à part ça: {category: adverb, comma: true}
  result:
    ainsi: {category: adverb, comma: true}
    au point de: {category: preposition, postposed: true, bare: true}
    au point que: {category: subordinator, postposed: true}
    autant dire que: {category: subordinator, postposed: true}
    autrement dit: {category: adverb, comma: true}
    c'est pourquoi: {category: subordinator, postposed: true, heads_sentence: true}
    comme quoi: {category: subordinator, postposed: true}
    conséquemment: {category: adverb, mobile: true, not_before: "(?:à|aux?)\\b"}
    de ce fait: {category: adverb, mobile: true, comma: true}
    de façon que: {category: subordinator, postposed: true, not_before: &purpose ".*\\b(?:puisse(?:nt)?|puissi(?:ons|ez)|soit|soient|soyons|ait|aient|ayons|fasse(?:nt)?)\\b"}
    de telle manière que: {category: subordinator, postposed: true, not_before: *purpose}
    de sorte que: {category: subordinator, postposed: true, not_before: *purpose}
    donc: {category: adverb, mobile: true}
    du coup: {category: adverb, mobile: true, comma: true}
    décidément: {category: adverb, comma: true}
    dès lors: {category: adverb, mobile: true, not_before: "(?:qu[e']|où)"}
    en conséquence: {category: adverb, mobile: true, comma: true}
    par conséquent: {category: adverb, mobile: true}
    par suite: {category: adverb, comma: true}
    preuve que: {category: subordinator}
    résultat: {category: adverb, comma: true}
    si bien que: {category: subordinator, postposed: true}
    subséquemment: {category: adverb, comma: true}
    tant et si bien que: {category: subordinator, postposed: true}
    à force: {category: adverb, comma: true}
    à tel point que: {category: subordinator, postposed: true}
    à ce point que: {category: subordinator, postposed: true}
    à telle enseigne que: {category: subordinator, postposed: true}
  explanation:
    après tout: {category: adverb, mobile: true, comma: true}
    attendu que: {category: subordinator}
    c'est à dire que: {category: subordinator, postposed: true, spellings: [c'est-à-dire que]}
    car: {category: coordinator, bare: true}
    considérant que: {category: subordinator}
    d'autant plus que: {category: subordinator, postposed: true}
    d'autant que: {category: subordinator, postposed: true}
    du fait que: {category: subordinator}
    en effet: {category: adverb, mobile: true}
    en ce sens que: {category: subordinator, postposed: true}
    dans le sens que: {category: subordinator, postposed: true}
    dans le sens où: {category: subordinator, postposed: true}
    faute de: {category: preposition}
    le fait est que: {category: adverb}
    parce que: {category: subordinator, postposed: true, bare: true}
    à preuve: {category: adverb, comma: true}
    puisque: {category: subordinator, bare: true}
    sachant que: {category: subordinator}
    surtout que: {category: subordinator, postposed: true}
    vu que: {category: subordinator}
    à force de: {category: preposition}
    étant donné que: {category: subordinator, bare: true}
  continuation:
    corrélativement: {category: adverb, comma: true}
    déjà que: {category: subordinator}
    d'autre part: {category: adverb, mobile: true, comma: true}
    de plus: {category: adverb, mobile: true, comma: true}
    en outre: {category: adverb, mobile: true}
    en plus: {category: adverb, comma: true}
    en plus de: {category: preposition}
    et: {category: coordinator, pronoun_subject: true, not_before: "ce(?:la|ci)?,|c'est[^,]*, qu[e']"}
    et puis: {category: coordinator}
    outre que: {category: subordinator}
    par ailleurs: {category: adverb, mobile: true}
    par-dessus tout: {category: adverb, comma: true}
    parallèlement: {category: adverb, comma: true}
    sans compter que: {category: subordinator, postposed: true}
    sans oublier que: {category: subordinator, postposed: true}
    surtout: {category: adverb, comma: true}

excluded:
  d'où: LexConn gives no part of speech, so no pattern applies; the paper drops it too.
  d'où que: LexConn gives no part of speech, so no pattern applies; the paper drops it too.
  à en: LexConn gives no part of speech, so no pattern applies; the paper drops it too.
  à: Nearly always a plain preposition.
  maintenant: Mostly temporal, "now"; the paper drops it too.
  encore: Mostly "still" or "again".
  autant: Mostly a quantifier, "as much".
  au lieu: Nearly always the start of the preposition "au lieu de".
  dire que: Mostly the verb "to say that".
  et dire que: An exclamation, whose first argument is seldom the sentence before.
  dans le coup: Mostly the idiom "être dans le coup".
  total: Mostly a noun, an adjective or a company.
  jusqu'à: Mostly a limit in time or space.
  cette fois que: Mostly a noun phrase before a complement clause.
  considéré que: Mostly the participle in "a considéré que".
  par le fait que: Mostly a verb's complement, as in "s'explique par le fait que".

# The connectives of running text, which `predict` finds, beside the miner's above. No French corpus has
# these relations, so the weights are those of the English counterparts.
signals:
  fillers: [euh, ah, oh, eh bien, ben, bon, oui]
  connectives:
    # Coordinators
    - {forms: [et], relations: {continuation: 155, detail: 83, result: 41, contrast: 13}, patterns: [initial],
       yields: true, not_before: &phrase '(?:ainsi de suite|voilà|alors|toi|vous|moi)$'}
    - {forms: [et], relations: {continuation: 1431, result: 200, detail: 144, contrast: 46}, patterns: [joining],
       yields: true, not_before: *phrase}
    - {forms: [et puis], relations: {continuation: 27, sequence: 18}}
    - {forms: [mais], relations: [contrast], not_before: '(?:oui|non|si|bien sûr|enfin|voyons|bon)(?:$|[,!.])'}
    - {forms: [mais aussi, mais encore, mais également], relations: [continuation], patterns: [joining]}
    - {forms: [or], relations: [contrast, continuation], not_before: '(?:et|ou|massif|noir)\b'}
    - {forms: [ou, ou bien, ou alors], relations: [other], yields: true}
    - {forms: [ni], relations: [continuation], patterns: [joining]}
    - {forms: [car], relations: [explanation]}

    # Adverbs that open their clause
    - {forms: [cependant, toutefois, néanmoins, pourtant, en revanche, par contre, au contraire, malgré tout,
               inversement, à l'inverse],
       relations: [contrast], not_before: &complement '(?:de|du|des|que)\b|d''|qu'''}
    - {forms: [donc, par conséquent, en conséquence, de ce fait, du coup, dès lors, c'est pourquoi, voilà pourquoi,
               pour cette raison, d'où],
       relations: [result], not_before: '(?:que|où|vient|viennent|venez|viens)\b|qu'''}
    - {forms: [ainsi], relations: [result, example], not_before: '(?:que|soit-il|de suite)\b|qu'''}
    - {forms: [aussi], relations: [result], only_before: ',|\S+-(?:t-)?(?:je|il|elle|on|nous|vous|ils|elles)\b'}
    - {forms: [alors], relations: {result: 2, sequence: 1}, not_before: '$|(?:que|même)\b|qu''', not_after: '^(?:si |s''il).*'}
    - {forms: [en effet], relations: {explanation: 3, detail: 1}, not_before: $}
    - {forms: [en outre, par ailleurs, d'autre part, qui plus est, également], relations: [continuation]}
    - {forms: [de plus, de même, en plus], relations: [continuation],
       only_before: ',|(?:je|il|elle|on|nous|vous|ils|elles|le|la|les|une?)\b|[jl]'''}
    - {forms: [d'ailleurs], relations: [continuation, detail]}
    - {forms: [par exemple, à titre d'exemple], relations: [example]}
    - {forms: [en fait, en réalité], relations: {detail: 11, contrast: 3}, not_before: *complement}
    - {forms: [autrement dit, en d'autres termes, c'est-à-dire, c'est-à-dire que, c'est à dire que, en particulier,
               notamment, plus précisément, à savoir],
       relations: [detail]}
    - {forms: [bref, en bref, en somme, en résumé, en clair, concrètement], relations: [detail], comma: true}
    - {forms: [puis, ensuite, par la suite, après quoi], relations: &then {sequence: 165, continuation: 17}}
    - {forms: [plus tard, peu après], relations: [sequence], comma: true}
    - {forms: [enfin, finalement], relations: [sequence, continuation], not_before: '$|bref\b'}
    - {forms: [sinon, auparavant], relations: [other]}
    - {forms: [pendant ce temps, entre-temps, dans le même temps], relations: [continuation, contrast, other]}

    # Adverbs inside their clause
    - {forms: [cependant, toutefois, néanmoins, pourtant, en revanche, par contre], relations: [contrast],
       patterns: [medial], not_after: &later_clause '\b(?:et|mais|ou|si)|\b(?:qui|dont)\b.*'}
    - {forms: [au contraire], relations: [contrast], patterns: [medial], not_after: *later_clause, not_before: *complement}
    - {forms: [donc, par conséquent], relations: [result], patterns: [medial],
       not_after: '\b(?:et|mais|ou|dis|dites|allons)|,|\b(?:qui|dont)\b.*'}
    - {forms: [ainsi], relations: [result, example], patterns: [medial], not_before: 'que\b|qu''',
       only_after: '\b(?:a|ont|avait|avaient)'}
    - {forms: [en effet], relations: {explanation: 3, detail: 1}, patterns: [medial], not_after: *later_clause}
    - {forms: [également, en outre, par ailleurs], relations: [continuation], patterns: [medial], not_after: *later_clause}
    - {forms: [aussi], relations: [continuation], patterns: [medial], not_after: *later_clause,
       not_before: '\w+ (?:\w+ )?qu[e'']|(?:bien|longtemps|vite|tôt|tard|loin|souvent)\b',
       only_after: '\b(?:a|ont|avait|avaient|peut|peuvent|doit|doivent|faut)'}
    - {forms: [d'ailleurs], relations: [continuation, detail], patterns: [medial], not_after: '\b(?:venue?s?|vient|viennent|et|ou)'}
    - {forms: [par exemple], relations: [example], patterns: [medial], not_after: '\(|\bcomme\b.*'}
    - {forms: [ensuite, par la suite], relations: *then, patterns: [medial], not_after: *later_clause}

    # Subordinators. One that opens the right sentence joins it to the left one only if that is all its clause.
    - {forms: [parce que], relations: [explanation], patterns: [initial], only_before: &one_clause '[^,]*$'}
    - {forms: [alors que, tandis que, même si, bien que], relations: [contrast], patterns: [initial],
       only_before: *one_clause}
    - {forms: [parce que, grâce à, en raison de, à cause de], relations: [explanation], patterns: &clause [joining, preposed]}
    - {forms: [comme], relations: [explanation], patterns: [preposed]}
    - {forms: [comme], relations: [other, example], patterns: [joining]}
    - {forms: [alors que, tandis que], relations: {contrast: 53, other: 41}, patterns: *clause}
    - {forms: [même si, bien que, malgré, au lieu de, plutôt que], relations: [contrast], patterns: *clause}
    - {forms: [si, s'il, s'ils], relations: [other], patterns: *clause}
    - {forms: [quand, lorsque, depuis que, pendant que, pour que, afin que, afin de, à moins que, sans que],
       relations: [other], patterns: *clause}
    # A sequence has the earlier event first.
    - {forms: [avant que, avant de, jusqu'à ce que], relations: [sequence], patterns: [joining]}
    - {forms: [après que, après avoir, dès que], relations: [sequence], patterns: [preposed]}
    - {forms: [avant que, avant de], relations: [other], patterns: [preposed]}
    - {forms: [après que, après avoir, dès que], relations: [other], patterns: [joining]}
