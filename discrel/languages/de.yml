# German. The guide's page on languages explains each key. The book makes no claim about German.

name: German
parser:
  package: de_core_news_sm
  version: 3.8.0
  sha256: 5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc
  # The model has the TIGER treebank's labels.
  labels: {sb: nsubj, ep: expl, oa: obj, sbp: agent, cp: mark, ng: neg, svp: prt, pnc: flat, rc: relcl,
           app: appos, ag: nmod, nk ADJ: amod, mo: advmod, mo ADP: prep, mnr: prep, op: prep, pg: prep}

# Corrections to the sentence splitter. Within (?x: ), a pattern ignores white space.
abbreviations: >-
  (?x: Nr | St | Dr | Prof | Wr | bzw | ca | [Vv]gl | sog | dt | österr | (?<=z\.\ )B
  | (?: Art | Abb | Abs | Tab | Kap | Bd | Gl ) (?=\.\ \d) )
# A number with a full stop is mostly an ordinal.
final_abbreviations: >-
  (?x: [A-ZÄÖÜ] | \d{1,3} | Mio | Mrd | Abt | usw | etc )
not_abbreviations: >-
  (?x: Art | mich )
sentence_openers: >-
  (?x: in | im | am | an | auf | aus | bei | beim | für | mit | nach | seit | vor | zu | zum | zur | um | laut
  | nun | jetzt | heute | noch | nur | erst | dort | hier | dabei | dafür | davon | dazu | was | wer | wie )
after_suspended_hyphen: >-
  (?x: (?:und | oder | sowie | bzw\. | als \s+ auch) \s | bis \s+ [A-ZÄÖÜ\d] )

# Connectives that are not mined, and that still make an example explicit.
joiners:
  subordinating: [weil, da, zumal, obwohl, obgleich, obschon, wenngleich, während, wohingegen, sodass, so dass,
                  damit, wenn, falls, als, nachdem, bevor, indem, weshalb, weswegen]
  other: [und, oder, sondern, auch, also, dann, danach, so, dadurch, dagegen, darum, zugleich, schließlich,
          stattdessen, zum beispiel]
cloze: {contrast: [obwohl], result: [also, darum], continuation: [und, auch], explanation: [weil, da]}

stemmer: german
pronouns:
  - ich mich mir mein meine meinen meiner meinem wir uns unser unsere unseren unserer unserem
  - du dich dir dein deine deinen deiner deinem euch euer eure
  - er ihn ihm sie ihr ihnen es sich man sein seine seinen seiner seinem ihre ihren ihrer ihrem
verbs:
  negations: [nicht, nie, niemals, kaum]
  modals: {können: ability, dürfen: possibility, müssen: obligation, sollen: obligation}
  light: [haben, sein, werden, tun]

grammar:
  # Each is a regular expression over lower-case text.
  subjects: >-
    (?:ich|du|er|sie|es|wir|man|dies)\b
  determiners: >-
    (?:der|die|das|den|dem|ein(?:e[mnrs]?)?|diese[mnrs]?|(?:sein|ihr|unser|kein)(?:e[mnrs]?)?|alle|viele)\b
  # A comma always ends or starts a clause.
  clause_openers: >-
    (?:dass|ob|wenn|weil|und|oder|aber|sondern)\b|,|:|\ –
  relatives: >-
    (?:dass|ob|wenn|weil)\b|,
  frames: >-
    \b(?:sagte?|erklärte?|meinte?|betonte?)\b
  markers: >-
    (?:und|oder|auch|also|so|dann|sondern|trotzdem|dennoch|deshalb|daher|was|wie|warum|wer)\b
  dangling: >-
    und|oder|nicht
  correlatives: >-
    \b(?:zwar|nicht\ nur|einerseits|zum\ einen)\b

# The forms and their senses are from DiMLex (Stede 2002). Each has one of our relations in at least 70% of
# DiMLex's annotated uses.
#
# Only uses that leave an ordinary main clause are mined. Without a subordinator the verb would stay last, and
# without an opening adverb it would come first, and either order would betray the label.
connectives:
  contrast:
    aber: {category: coordinator}
    doch: {category: coordinator}
    allerdings: &inside {category: adverb, patterns: [medial], unpunctuated: true}
    jedoch: *inside
    hingegen: *inside
    dennoch: *inside
    trotzdem: *inside
    gleichwohl: *inside
    andererseits: *inside
  explanation:
    denn: {category: coordinator}
    nämlich: *inside
  result:
    # Before "weil" or "um", these point ahead to the cause.
    deshalb: &causal {<<: *inside, not_before: ".*, (?:weil|da|um|damit)\\b"}
    deswegen: *causal
    daher: *causal
    folglich: *inside
    infolgedessen: *inside
    mithin: *inside
  continuation:
    außerdem: {<<: *inside, spellings: [ausserdem]}
    zudem: *inside
    überdies: *inside
    ferner: *inside
    darüber hinaus: *inside

# The connectives of running text, which `predict` finds. No German corpus has been used for them, so the
# weights are those of the English counterparts.
signals:
  fillers: [äh, ähm, ach, naja, na ja, tja]
  connectives:
    # Coordinators
    - {forms: [und], relations: {continuation: 155, detail: 83, result: 41, contrast: 13}, patterns: [initial],
       yields: true, not_before: &phrase 'so weiter\b|ob$'}
    - {forms: [und], relations: {continuation: 1431, result: 200, detail: 144, contrast: 46}, patterns: [joining],
       yields: true, not_before: *phrase}
    - {forms: [und zwar], relations: [detail]}
    - {forms: [aber, doch, sondern], relations: [contrast], not_before: '$|(?:ja|nein|sicher|gern|natürlich)(?:$|[,!.])|,\s*doch'}
    - {forms: [sondern auch], relations: [continuation]}
    - {forms: [oder], relations: [other], yields: true, not_before: $}
    - {forms: [denn], relations: [explanation]}

    # Adverbs. A comma always ends a clause, so one after a comma belongs to a later clause.
    - {forms: [allerdings, jedoch, hingegen, dennoch, trotzdem, gleichwohl, andererseits, stattdessen, dagegen,
               im gegenteil],
       relations: [contrast]}
    - {forms: [aber, allerdings, jedoch, hingegen, dennoch, trotzdem, gleichwohl, andererseits, stattdessen],
       relations: [contrast], patterns: [medial], not_after: &later_clause ',.*|\b(?:und|oder)'}
    # Before "weil" or "um", these point ahead to the cause.
    - {forms: [deshalb, deswegen, daher, darum, folglich, infolgedessen, mithin, somit, demzufolge, dadurch, also,
               aus diesem grund],
       relations: [result], not_before: &ahead '$|(?:geht|ging|gut)\b|, dass\b|.*, (?:weil|da|um|damit)\b'}
    - {forms: [deshalb, deswegen, daher, folglich, infolgedessen, mithin, somit, also], relations: [result],
       patterns: [medial], not_after: *later_clause, not_before: *ahead}
    - {forms: [so], relations: [result, example, detail], patterns: [initial],
       only_before: '(?:ha(?:t|ben|tten?)|wurden?|werden|wird|k[aoö]nn(?:en|ten?)?|soll(?:en|ten?)?|gibt|gab|sind|seien)\b'}
    - {forms: [nämlich], relations: {explanation: 3, detail: 1}, patterns: [medial], not_after: *later_clause}
    - {forms: [nämlich, das heißt, das heisst, mit anderen worten, anders gesagt, genauer gesagt, insbesondere, tatsächlich],
       relations: [detail]}
    - {forms: [schließlich, schliesslich], relations: [explanation, sequence, continuation]}
    - {forms: [außerdem, ausserdem, zudem, überdies, ferner, darüber hinaus, des weiteren, ebenfalls, auch],
       relations: [continuation], not_before: '(?:wenn|als|osten)\b'}
    - {forms: [außerdem, ausserdem, zudem, überdies, ferner, darüber hinaus, ebenfalls], relations: [continuation],
       patterns: [medial], not_after: *later_clause}
    - {forms: [zugleich, gleichzeitig, unterdessen], relations: [continuation, contrast, other]}
    - {forms: [zum beispiel, beispielsweise], relations: [example]}
    - {forms: [zum beispiel, beispielsweise], relations: [example], patterns: [medial], not_after: ',.*|\(|\bwie'}
    # After "Wenn A", "dann" belongs to that connective.
    - {forms: [dann, danach, anschließend, anschliessend, daraufhin, später],
       relations: &then {sequence: 165, continuation: 17, result: 13}, patterns: [joining], not_after: '^(?:wenn|falls)\b.*'}
    - {forms: [dann, danach, anschließend, anschliessend, daraufhin, später], relations: *then, patterns: [initial],
       not_before: '(?:und wann|als)\b'}
    - {forms: [danach, anschließend, anschliessend, daraufhin], relations: *then, patterns: [medial], not_after: *later_clause}
    - {forms: [sonst, andernfalls, zuvor], relations: [other]}

    # Subordinators. One that opens the right sentence joins it to the left one only if that is all its clause.
    - {forms: [weil, zumal], relations: [explanation], patterns: [initial], only_before: &one_clause '[^,]*$'}
    - {forms: [obwohl, wohingegen], relations: [contrast], patterns: [initial], only_before: *one_clause}
    - {forms: [weil, da, zumal], relations: [explanation], patterns: &clause [joining, preposed]}
    - {forms: [sodass, so dass, weshalb, weswegen], relations: [result], patterns: [joining]}
    - {forms: [obwohl, obgleich, obschon, wenngleich, wohingegen, auch wenn, selbst wenn, anstatt],
       relations: [contrast], patterns: *clause}
    - {forms: [während], relations: {contrast: 53, other: 41}, patterns: *clause}
    - {forms: [damit, wenn, falls, sofern, als, indem, seitdem], relations: [other], patterns: *clause}
    # A sequence has the earlier event first.
    - {forms: [bevor, ehe, bis], relations: [sequence], patterns: [joining]}
    - {forms: [nachdem, sobald], relations: [sequence], patterns: [preposed]}
    - {forms: [bevor, ehe], relations: [other], patterns: [preposed]}
    - {forms: [nachdem, sobald], relations: [other], patterns: [joining]}
