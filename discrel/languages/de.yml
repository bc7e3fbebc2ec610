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
